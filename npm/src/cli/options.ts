// The options that the Angular CLI forces on a project.
import type { Configuration, Options } from '../protocol.ts';
import type { BuildType, Message, OptionsTransformer, Overrides } from './host.ts';

export interface Forced {
  compilerOptions: Options;
  angularCompilerOptions: Options;
  warnings: Message[];
}

const OLD_TARGET = /^es([356]|20(1\d|2[01]))$/i;
const OLD_MODULE = /^(none|commonjs|amd|umd|system)$/i;

/** Outputs stay in memory, named beside their sources. */
const IN_MEMORY: Options = {
  outDir: null,
  outFile: null,
  declarationDir: null,
  composite: false,
  incremental: false,
  tsBuildInfoFile: null,
  noEmit: false,
  emitDeclarationOnly: false,
  removeComments: false,
  mapRoot: null,
  sourceRoot: null,
};

/** Learns the overrides from what the function does to options that it has no quarrel with. */
export function probe(transform: OptionsTransformer): Overrides {
  const [es2022, preserve] = [9, 200];
  const options = transform({ target: es2022, module: preserve, isolatedModules: true });
  return {
    sourcemap: options.inlineSourceMap,
    preserveSymlinks: options.preserveSymlinks,
    externalRuntimeStyles: options.externalRuntimeStyles,
    enableHmr: options._enableHmr,
    // Coverage is measured on JavaScript. Until 22.0 the CLI shows no other sign of it than that maps are on.
    instrumentForCoverage: options._useTypeScriptTranspilation ?? options.inlineSourceMap,
    includeTestMetadata: options.supportTestBed,
    customConditions: options.customConditions,
  };
}

export function force(written: Configuration, overrides: Overrides, type: BuildType): Forced {
  const forced = type === 'library' ? forLibrary(written, overrides) : forApplication(written, overrides);
  const { module, moduleResolution, paths } = { ...written.compilerOptions, ...forced.compilerOptions };
  const isBundled = /^bundler$/i.test(`${moduleResolution}`) || /^preserve$/i.test(`${module}`);
  Object.assign(forced.angularCompilerOptions, {
    suppressOutputPathCheck: true,
    _enableHmr: !!overrides.enableHmr,
    externalRuntimeStyles: !!overrides.externalRuntimeStyles,
  });
  if (written.compilerOptions.isolatedModules && written.compilerOptions.emitDecoratorMetadata) {
    const text = "With 'isolatedModules', 'emitDecoratorMetadata' may omit metadata. Angular itself does not need it.";
    forced.warnings.push({ text });
  }
  forced.compilerOptions = {
    ...IN_MEMORY,
    inlineSources: !!overrides.sourcemap,
    preserveSymlinks: !!overrides.preserveSymlinks,
    ...(isBundled && { customConditions: overrides.customConditions ?? null }),
    ...(overrides.paths && { paths: { ...(paths as object), ...overrides.paths } }),
    ...(/^(0|false)$/i.test(process.env.NG_BUILD_TYPE_CHECK ?? '') && { noCheck: true }),
    ...forced.compilerOptions,
  };
  return forced;
}

function forLibrary(written: Configuration, overrides: Overrides): Forced {
  return {
    compilerOptions: {
      target: 'es2022',
      module: 'preserve',
      importHelpers: true,
      declaration: true,
      declarationMap: !!(overrides.declarationMap ?? written.compilerOptions.declarationMap),
      sourceMap: !!overrides.sourcemap,
      inlineSourceMap: false,
    },
    angularCompilerOptions: {
      compilationMode: overrides.compilationMode ?? written.angularCompilerOptions.compilationMode ?? 'partial',
      supportTestBed: null,
      supportJitMode: null,
    },
    warnings: [],
  };
}

function forApplication(written: Configuration, overrides: Overrides): Forced {
  const warnings: Message[] = [];
  const warn = (text: string): void => void warnings.push({ text });
  const compilerOptions: Options = {
    declaration: false,
    declarationMap: false,
    isolatedDeclarations: false,
    sourceMap: false,
    inlineSourceMap: !!overrides.sourcemap,
  };
  const angularCompilerOptions: Options = {
    supportTestBed: !!overrides.includeTestMetadata,
    supportJitMode: !!overrides.includeTestMetadata,
  };
  const { target = 'es5', module = 'none', useDefineForClassFields = false } = written.compilerOptions;
  if (OLD_TARGET.test(`${target}`)) {
    Object.assign(compilerOptions, { target: 'es2022', useDefineForClassFields });
    warn("The Angular CLI builds with the 'target' ES2022. Browserslist decides what it is lowered to.");
  }
  if (OLD_MODULE.test(`${module}`)) {
    compilerOptions.module = 'es2022';
    warn("The Angular CLI bundles only ES modules, so it builds with the 'module' ES2022.");
  }
  if (written.compilationMode === 'partial') {
    angularCompilerOptions.compilationMode = 'full';
    warn("The 'compilationMode' partial is for libraries. An application is compiled in full.");
  }
  return { compilerOptions, angularCompilerOptions, warnings };
}
