// Converts the options that `@angular/compiler-cli` has parsed back to their form in a tsconfig.
import { resolve } from 'node:path';
import type { Options } from '../protocol.ts';

/** TypeScript's and Angular's options in one object, with enums as numbers and `lib` as file names. */
export type ParsedOptions = Record<string, any>;

/** An entry in TypeScript's table of its options. */
interface OptionDeclaration {
  name: string;
  /** For an enum, the parsed value of each name. */
  type: string | Map<string, unknown>;
  element?: OptionDeclaration;
}

export interface TypeScript {
  optionDeclarations: OptionDeclaration[];
}

function serializeValue(value: unknown, { type, element }: OptionDeclaration): unknown {
  if (element && Array.isArray(value)) return value.map((item) => serializeValue(item, element));
  if (type instanceof Map) return type.entries().find(([, parsed]) => parsed === value)?.[0] ?? value;
  return value;
}

export function serializeOptions(
  options: ParsedOptions,
  typescript: TypeScript,
): { compilerOptions: Options; angularCompilerOptions: Options } {
  const compilerOptions: Options = {};
  const angularCompilerOptions: Options = {};
  for (const [name, value] of Object.entries(options)) {
    const declaration = typescript.optionDeclarations.find((candidate) => candidate.name === name);
    if (declaration) compilerOptions[name] = serializeValue(value, declaration);
    else angularCompilerOptions[name] = value;
  }
  if (options.paths) {
    const baseDirectory = options.baseUrl ?? options.pathsBasePath ?? '';
    const entries = Object.entries<string[]>(options.paths);
    compilerOptions.paths = Object.fromEntries(
      entries.map(([alias, targets]) => [alias, targets.map((target) => resolve(baseDirectory, target))]),
    );
  }
  return { compilerOptions, angularCompilerOptions };
}
