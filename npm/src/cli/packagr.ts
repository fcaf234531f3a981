// The compiler as ng-packagr sees it: a function that fills the output cache of the entry point in progress.
import { Session } from '../index.ts';
import type { Settings, Style } from '../protocol.ts';
import { type ParsedOptions, serializeOptions, type TypeScript } from './parsed-options.ts';
import { bundleTogether } from './stylesheets.ts';
import type { Tool } from './tool.ts';

/** As `@angular/compiler-cli` reads it. */
interface ParsedTsconfig {
  project: string;
  rootNames: string[];
  options: ParsedOptions;
}

/** It also records what depends on what, for watch mode. */
interface CachingHost {
  readFile(path: string): string | undefined;
  resourceNameToFileName(name: string, owner: string): string;
  readResource(path: string): Promise<string>;
  transformResource(
    text: string,
    context: { containingFile: string; type: 'style' },
  ): Promise<{ content: string } | null>;
  writeFile(path: string, text: string, hasByteOrderMark: boolean, onError: undefined, sources: object[]): void;
}

type CompileSourceFiles = (
  graph: object,
  tsconfig: ParsedTsconfig,
  resolutionCache: object,
  options: { watch?: boolean },
  extraOptions: object,
  styleProcessor: object,
) => Promise<void>;

/** By entry point. */
const sessions = new WeakMap<object, Session>();

/** `require` loads ng-packagr's own modules, from the directory of the one that is replaced. */
export function compileEntryPoint(require: (path: string) => any, tool: Tool): CompileSourceFiles {
  return async (graph, tsconfig, resolutionCache, { watch }, extraOptions, styleProcessor) => {
    const { isEntryPointInProgress, findEntryPointInProgress, isPackage } = require('../ng-package/nodes');
    const nodes = graph as { find(test: unknown): any };
    const entryPoint = findEntryPointInProgress?.(graph) ?? nodes.find(isEntryPointInProgress());
    const options = { ...tsconfig.options, ...extraOptions };
    const { inlineStyleLanguage } = nodes.find(isPackage).data;
    const { cacheCompilerHost } = require('../ts/cache-compiler-host');
    const host: CachingHost = cacheCompilerHost(
      graph,
      entryPoint,
      options,
      resolutionCache,
      styleProcessor,
      inlineStyleLanguage,
    );

    const session = sessions.get(entryPoint) ?? new Session();
    if (watch) sessions.set(entryPoint, session);
    try {
      const settings = createSettings(tsconfig, options, require('typescript'), tool);
      const { files, styles } = await session.analyze({ ...settings, expectsRebuilds: !!watch });
      const styleFiles = new Set(styles.map(({ file }) => file));
      // Reading a style would put its source where the host keeps its CSS.
      if (watch) files.filter((path) => !styleFiles.has(path)).forEach((path) => host.readFile(path));
      const bundled = await bundleTogether(() => Promise.all(styles.map((style) => css(host, style))));
      const { outputs } = await session.emit({ styles: bundled });
      for (const { path, text } of outputs) host.writeFile(path.replaceAll('\\', '/'), text, false, undefined, [{}]);
      const { diagnostics, report } = await session.diagnose();
      if (diagnostics.some(({ severity }) => severity === 'error')) throw new Error(report);
      if (diagnostics.length > 0) console.warn(report);
    } finally {
      if (!watch) await session.close();
    }
  };
}

/** A caller of ng-packagr's API may have changed the parsed options, so the tsconfig on disk is not their source. */
function createSettings(
  tsconfig: ParsedTsconfig,
  options: ParsedOptions,
  typescript: TypeScript,
  tool: Tool,
): Settings {
  const { compilerOptions, angularCompilerOptions } = serializeOptions(options, typescript);
  return {
    project: options.configFilePath ?? tsconfig.project,
    rootFiles: tsconfig.rootNames,
    hasCompleteOptions: true,
    ignoresReferences: true,
    compilerOptions: {
      ...compilerOptions,
      composite: false,
      incremental: false,
      tsBuildInfoFile: null,
      // From 22.1, ng-packagr requests no diagnostics for declaration files.
      ...(tool.isAtLeast(22, 1) && { skipLibCheck: true }),
    },
    angularCompilerOptions,
  };
}

async function css(host: CachingHost, { file, text, containingFile }: Style): Promise<string | null> {
  if (file) return host.readResource(host.resourceNameToFileName(file, containingFile));
  return (await host.transformResource(text, { containingFile, type: 'style' }))?.content ?? null;
}
