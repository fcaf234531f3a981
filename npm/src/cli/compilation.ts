// The compiler as @angular/build sees it. For each build it calls `initialize`, `emitAffectedFiles` and `diagnoseFiles`.
import { resolve } from 'node:path';
import { readConfiguration, Session } from '../index.ts';
import type { Analysis, Diagnostic, Note, Settings } from '../protocol.ts';
import type { BuildType, Host, Message, OptionsTransformer, Overrides } from './host.ts';
import { force, probe } from './options.ts';
import { Resources } from './resources.ts';

interface Initialized {
  compilerOptions: Record<string, unknown>;
  referencedFiles: string[];
  warnings: Message[];
  externalStylesheets: Map<string, string>;
  templateUpdates: Map<string, string>;
}

export class Compilation {
  #isBrowserOnly: boolean;
  #session = new Session();
  #resources = new Resources();
  /** Those that the CLI has not fetched yet. It knows an application's by their sources. */
  #outputs = new Map<string, string>();
  #needsAllRoots = false;

  constructor(isBrowserOnly: boolean) {
    this.#isBrowserOnly = isBrowserOnly;
  }

  async initialize(
    tsconfig: string,
    host: Host,
    given: Overrides | OptionsTransformer = {},
    type: BuildType = 'application',
  ): Promise<Initialized> {
    const overrides = typeof given === 'function' ? probe(given) : given;
    const written = await readConfiguration(tsconfig);
    const { warnings, ...forced } = force(written, overrides, type);
    const isJavaScript =
      type === 'library' || !written.compilerOptions.isolatedModules || !!overrides.instrumentForCoverage;
    const changed = [...(host.modifiedFiles ?? [])].map((path) => resolve(path));
    const settings: Settings = {
      ...forced,
      project: tsconfig,
      ignoresReferences: true,
      replacements: host.fileReplacements,
      changed,
      // Only builds for development have it.
      expectsRebuilds: !!overrides.includeTestMetadata,
      bundlesMeanwhile: true,
    };
    if (type === 'application') {
      const routeBase = this.#isBrowserOnly ? undefined : resolve(overrides.basePath ?? '.');
      settings.application = { language: isJavaScript ? 'javascript' : 'typescript', routeBase };
    }
    const analysis = await this.#analyze(settings, overrides.rootFiles, written.rootFiles);
    const supplies = await this.#resources.supply(analysis, host, new Set(changed), !!overrides.externalRuntimeStyles);
    // The CLI wants the hot updates now, and they come with the code.
    const { outputs, updates } = await this.#session.emit(supplies);
    for (const { path, source, text } of outputs) this.#outputs.set((type === 'application' && source) || path, text);
    return {
      compilerOptions: {
        allowJs: written.compilerOptions.allowJs ?? written.compilerOptions.checkJs,
        declarationMap: forced.compilerOptions.declarationMap,
        compilationMode: forced.angularCompilerOptions.compilationMode,
        // From 22.1 the first tells the CLI which language it gets, and before that the second.
        _useTypeScriptTranspilation: isJavaScript,
        isolatedModules: !isJavaScript,
      },
      referencedFiles: analysis.files,
      warnings,
      externalStylesheets: supplies.external,
      templateUpdates: new Map(updates.map(({ id, text }) => [id, text])),
    };
  }

  /** The entry points lead to all that is needed, except perhaps to the NgModule of a component. */
  async #analyze(settings: Settings, entries: string[] | undefined, roots: string[]): Promise<Analysis> {
    if (!entries?.length) return this.#session.analyze(settings);
    const extras = roots.filter((path) => this.#needsAllRoots || /\.d\.[cm]?ts$/.test(path));
    const rootFiles = [...new Set([...entries.map((path) => resolve(path)), ...extras])];
    const analysis = await this.#session.analyze({ ...settings, rootFiles });
    const reached = new Set(analysis.files);
    const mayHelp = settings.application && !this.#needsAllRoots && roots.some((path) => !reached.has(path));
    if (!(analysis.hasUndeclaredComponent && mayHelp)) return analysis;
    this.#needsAllRoots = true;
    return this.#analyze(settings, entries, roots);
  }

  emitAffectedFiles(): { filename: string; contents: string }[] {
    const outputs = [...this.#outputs].map(([filename, contents]) => ({ filename, contents }));
    this.#outputs.clear();
    return outputs;
  }

  async diagnoseFiles(): Promise<{ errors?: Message[]; warnings?: Message[] }> {
    const { diagnostics } = await this.#session.diagnose();
    const messages = (severity: string): Message[] | undefined => {
      const found = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
      return found.length > 0 ? found.map(toMessage) : undefined;
    };
    return { errors: messages('error'), warnings: messages('warning') };
  }

  close(): Promise<void> {
    return this.#session.close();
  }
}

function toMessage({ code, message, location, notes }: Diagnostic): Message {
  const note = ({ message, location }: Note): Message => ({ text: message, location });
  return { text: `${code}: ${message}`, location, notes: notes.map(note) };
}
