// Puts the compiler into Angular's tools as they load. They have no hook for that, so this replaces a few exports.
import Module from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { withUnusedCompilerReport } from './cli/builders.ts';
import { Compilation } from './cli/compilation.ts';
import { withLinkerCacheKey, withNativeLinker } from './cli/linking.ts';
import { compileEntryPoint } from './cli/packagr.ts';
import { hasReported, reportOfficial, reportUnused } from './cli/report.ts';
import { gathering, notingOneOffs } from './cli/stylesheets.ts';
import { Tool } from './cli/tool.ts';

type Patch = (module: Module) => void;
type ToolPatch = (module: Module, tool: Tool) => void;

const replaceCompiler: ToolPatch = ({ exports }, tool) => {
  const official = exports.createAngularCompilation;
  exports.createAngularCompilation = async (mode: boolean | string, isBrowserOnly: boolean, ...rest: unknown[]) => {
    if (mode !== false && mode !== 'aot')
      reportOfficial("this is a JIT build ('aot' is false, as Karma has it by default).");
    else if (await tool.selectCompiler()) return new Compilation(isBrowserOnly);
    return official(mode, isBrowserOnly, ...rest);
  };
};

const replaceLinker =
  (style: 'positional' | 'named'): ToolPatch =>
  ({ exports }, tool) => {
    exports.JavaScriptTransformer = withNativeLinker(exports.JavaScriptTransformer, style, tool);
  };

const extendViteCacheKey: Patch = ({ exports }) => {
  exports.getDepOptimizationConfig = withLinkerCacheKey(exports.getDepOptimizationConfig);
};

const replacePackagrCompiler: ToolPatch = (module, tool) => {
  const official = module.exports.compileSourceFiles;
  const native = compileEntryPoint((path) => module.require(path), tool);
  module.exports.compileSourceFiles = async (...parameters: Parameters<typeof native>) =>
    ((await tool.selectCompiler()) ? native : official)(...parameters);
};

const noteOneOffs: Patch = ({ exports: { BundlerContext } }) => {
  BundlerContext.prototype.bundle = notingOneOffs(BundlerContext.prototype.bundle);
};

/** Its exports cannot be assigned to. */
const gatherStylesheets: Patch = (module) => {
  module.exports = { ...module.exports, __esModule: true, build: gathering(module.exports.build) };
};

const observeTargets: Patch = ({ exports: { Architect } }) => {
  Architect.prototype.scheduleTarget = withUnusedCompilerReport(Architect.prototype.scheduleTarget);
};

/** Reports the official compiler when `owner[name]` is called. Loading it proves nothing: tools load more than they use. */
function reportOfficialOnCall(owner: Record<string, any> | undefined, name: string, reason: string): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  owner[name] = function (this: unknown, ...parameters: unknown[]) {
    reportOfficial(reason);
    return original.apply(this, parameters);
  };
}

const observeWebpack: Patch = ({ exports }) =>
  reportOfficialOnCall(exports.AngularWebpackPlugin?.prototype, 'apply', 'webpack builders are not supported.');

const observeJest: Patch = ({ exports }) =>
  reportOfficialOnCall(exports.NgJestTransformer?.prototype, 'getCacheKey', 'jest-preset-angular compiles for JIT.');

/** By package and file. They apply to known releases only. */
const TOOL_PATCHES: Record<string, Record<string, ToolPatch>> = {
  '@angular/build': {
    'src/tools/angular/compilation/factory.js': replaceCompiler,
    'src/tools/esbuild/bundler-context.js': noteOneOffs,
    'src/tools/esbuild/javascript-transformer.js': replaceLinker('positional'),
    'src/tools/javascript-transformer/javascript-transformer.js': replaceLinker('named'),
    'src/tools/vite/utils.js': extendViteCacheKey,
  },
  'ng-packagr': {
    'src/lib/ngc/compile-source-files.js': replacePackagrCompiler,
    'src/lib/styles/bundler-context.js': noteOneOffs,
  },
};

/** These apply to any release. */
const PATCHES: Record<string, Record<string, Patch>> = {
  '@angular-devkit/architect': { 'src/architect.js': observeTargets },
  '@ngtools/webpack': { 'src/ivy/plugin.js': observeWebpack },
  esbuild: { 'lib/main.js': gatherStylesheets },
  'jest-preset-angular': { 'build/ng-jest-transformer.js': observeJest },
};

/** An unknown release runs unchanged. Its use of the compiler is noticed in whichever file now has these functions. */
function observeUnknownRelease({ exports }: Module, tool: Tool): void {
  for (const name of ['createAngularCompilation', 'compileSourceFiles']) {
    const isWritable = Object.getOwnPropertyDescriptor(exports ?? {}, name)?.writable;
    if (isWritable) reportOfficialOnCall(exports, name, tool.describeUnknownRelease());
  }
}

const toolsByDirectory = new Map<string, Tool>();

function getTool(name: string, directory: string): Tool {
  return toolsByDirectory.getOrInsertComputed(directory, () => new Tool(name, directory));
}

/** Covers an unknown release in which `observeUnknownRelease` found no function to observe. */
function reportUnknownRelease(): void {
  const tool = toolsByDirectory.values().find(({ isKnownRelease }) => !isKnownRelease);
  if (tool && !hasReported()) reportUnused(tool.describeUnknownRelease(), true);
}

function patchModule(module: Module, path: string): void {
  const match = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\/(.*\.js)$/.exec(path.replaceAll('\\', '/'));
  if (!match) return;
  const [, directory, name, file] = match;
  PATCHES[name]?.[file]?.(module);
  if (!Object.hasOwn(TOOL_PATCHES, name)) return;
  const tool = getTool(name, directory);
  if (tool.isKnownRelease) TOOL_PATCHES[name][file]?.(module, tool);
  else observeUnknownRelease(module, tool);
}

function register(): void {
  const prototype = Module.prototype as unknown as { load(this: Module, path: string): void };
  const { load } = prototype;
  prototype.load = function (path) {
    load.call(this, path);
    patchModule(this, path);
  };
  process.once('exit', reportUnknownRelease);
}

// NODE_OPTIONS reaches the tools' workers too, which compile nothing.
if (isMainThread) register();
