// The parts of @angular/build's internal contract with its compiler that are used here.
import type { Location } from '../protocol.ts';

export interface Host {
  fileReplacements?: Record<string, string>;
  /** On a rebuild. It includes the owner of a style or a worker whose imports have changed. */
  modifiedFiles?: Set<string>;
  /** Gives an empty text after an error, which it reports itself. */
  transformStylesheet(
    text: string,
    owner: string,
    file?: string,
    order?: number,
    className?: string,
  ): Promise<string | null>;
  /** Gives the address back after an error. */
  processWebWorker(address: string, owner: string): string;
}

export interface Overrides {
  sourcemap?: boolean;
  preserveSymlinks?: boolean;
  externalRuntimeStyles?: boolean;
  enableHmr?: boolean;
  instrumentForCoverage?: boolean;
  includeTestMetadata?: boolean;
  customConditions?: string[];
  rootFiles?: string[];
  declarationMap?: boolean;
  compilationMode?: 'partial' | 'full';
  paths?: Record<string, string[]>;
  basePath?: string;
}

/** What takes the place of the overrides until 22.1: a function of TypeScript's parsed options. */
export type OptionsTransformer = (options: Record<string, unknown>) => Record<string, any>;

export type BuildType = 'application' | 'library';

/** As esbuild has it. */
export interface Message {
  text: string;
  location?: Partial<Location> | null;
  notes?: Message[];
}
