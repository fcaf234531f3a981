// What `ngc serve` takes and gives. `ngc/src/serve/protocol.rs` is the other side. All paths are absolute.

/** Options as a tsconfig has them. `null` unsets one. */
export type Options = Record<string, unknown>;

export interface Configuration {
  /** With those of the tsconfigs that it extends. */
  compilerOptions: Options;
  angularCompilerOptions: Options;
  compilationMode: 'partial' | null;
  rootFiles: string[];
}

export interface Support {
  compilerVersion: string;
  /** Why the installed Angular cannot be compiled, as a sentence. Null if it can. */
  unsupportedReason: string | null;
}

export interface Settings {
  /** A tsconfig, or its directory. */
  project: string;
  /** These override the tsconfig's. */
  compilerOptions?: Options;
  angularCompilerOptions?: Options;
  /** The two sets of options are complete: the tsconfig's other options do not apply. */
  hasCompleteOptions?: boolean;
  /** Compiles the sources of the projects in the tsconfig's `references`, instead of reading their declarations. */
  ignoresReferences?: boolean;
  /** In place of the tsconfig's `files` and `include`. */
  rootFiles?: string[];
  /** For each file, another that is checked in its place. */
  replacements?: Record<string, string>;
  /** The files that were edited since the last build. Hot updates are made for these. */
  changed?: string[];
  /** Keeps the type checker running after the first build too. */
  expectsRebuilds?: boolean;
  /** Lets a library's code come before the checks end, for a tool that has other work to do until then. */
  bundlesMeanwhile?: boolean;
  /** Asks for code for a bundler: it comes before the checks end, and even if there are errors. */
  application?: Application;
}

export interface Application {
  /** TypeScript is for a bundler that removes types itself. */
  language?: 'javascript' | 'typescript';
  /** Lazy routes are marked with their file's path from this directory, for rendering on a server. */
  routeBase?: string;
}

export interface Analysis {
  /** The tsconfigs, sources, templates and styles. */
  files: string[];
  styles: Style[];
  workers: Worker[];
  /** Whether some component is neither standalone nor in an NgModule among these files. */
  hasUndeclaredComponent: boolean;
}

export interface Style {
  /** Null for an inline style. */
  file: string | null;
  /** Empty for a file. */
  text: string;
  containingFile: string;
  className: string;
  /** Its position among the component's inline styles. */
  order: number | null;
}

export interface Worker {
  address: string;
  containingFile: string;
}

/** In the order of the analysis. `null` leaves one as it is written. */
export interface Supplies {
  /** CSS. Without the list, the compiler runs Sass and Less itself. */
  styles?: (string | null)[];
  /** The addresses of their bundles. */
  workers?: (string | null)[];
}

export interface Emission {
  /** Only those that differ from the session's last build. Nothing is written to the disk. */
  outputs: Output[];
  /** Modules that replace components in a running page. Empty if it has to be loaded again. */
  updates: { id: string; text: string }[];
}

export interface Output {
  path: string;
  /** The file that it was made from. Null for declarations. */
  source: string | null;
  text: string;
}

export interface Diagnosis {
  diagnostics: Diagnostic[];
  /** As the command line prints them. */
  report: string;
}

export interface Diagnostic extends Note {
  severity: 'error' | 'warning';
  /** Such as `NG8002` or `TS2339`. */
  code: string;
  notes: Note[];
}

export interface Note {
  message: string;
  location: Location | null;
}

export interface Location {
  file: string;
  /** From 1. */
  line: number;
  /** From 0, in UTF-16 code units. */
  column: number;
  length: number;
  lineText: string;
}

export interface LinkOptions {
  /** Keeps what the JIT compiler needs to know of NgModules. */
  jit?: boolean;
  sourceMap?: boolean;
}

export interface Linked {
  text: string;
  sourceMap: string | null;
}
