// Each of TypeScript's options must work as in `tsc`, or have no effect there either.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import ts from 'typescript';
import { compileWithTypeScript, createProject, findDifferences } from './support/typescript.ts';
import { createEmptyDirectory, IS_FULL } from './support/workspace.ts';

const BASE_OPTIONS = { module: 'preserve', declaration: true, experimentalDecorators: true, importHelpers: true };

const FILES = {
  'src/main.ts': `import './script.js';
    import * as box from 'box';
    import { Level, Color, type Shape, Service, unused } from './values.js';
    export { Level } from './values.js';
    export type { Shape };
    const track = (..._: unknown[]) => {};
    /** @internal */
    export const hidden: number = Level.High + Color.Green + box.size;
    @track
    export class Widget {
      @track size?: number;
      static count: number = 0;
      constructor(@track readonly service: Service) {}
    }
    export namespace Widget { export const load = (): Promise<unknown> => import('./values.js'); }`,
  'src/values.ts': `export const enum Level { Low, High }
    export enum Color { Red, Green }
    export interface Shape { sides: number }
    export class Service {}
    export const unused: number = 1;`,
  'src/script.ts': 'var counter: number = 1;',
  'node_modules/box/package.json': { types: 'old.d.ts', exports: { custom: './custom.d.ts', types: './new.d.ts' } },
  'node_modules/box/old.d.ts': 'export const size: 1;',
  'node_modules/box/new.d.ts': 'export const size: 2;',
  'node_modules/box/custom.d.ts': 'export const size: "3";',
};

/** Angular refuses the first, `tsc` writes its own cache or trace for the next two, and the last needs other sources. */
const EXCLUDED_OPTIONS = new Set(['emitDeclarationOnly', 'incremental', 'traceResolution', 'noLib']);

const flags = ts.optionDeclarations.filter(
  ({ name, type, isCommandLineOnly, category }) =>
    type === 'boolean' &&
    !isCommandLineOnly &&
    !EXCLUDED_OPTIONS.has(name) &&
    !category?.key.startsWith('Command_line'),
);
const variants = [
  ...flags.flatMap(({ name }) => [{ [name]: true }, { [name]: false }]),
  ...['es2015', 'es2017', 'es2020', 'es2025', 'esnext'].map((target) => ({ target })),
  ...['commonjs', 'es2020', 'esnext'].map((module) => ({ module })),
  ...['node16', 'node18', 'node20', 'nodenext'].map((module) => ({ module, moduleResolution: undefined })),
  ...['legacy', 'force'].map((moduleDetection) => ({ moduleDetection })),
  { moduleResolution: 'node10' },
  { customConditions: ['custom'] },
  { declarationDir: 'out/types' },
  { newLine: 'crlf' },
  { rootDir: '.' },
  { maxNodeModuleJsDepth: 1, allowJs: true },
];

for (const options of variants) {
  test(JSON.stringify(options), { skip: !IS_FULL && 'only with --full' }, () => {
    const directory = createEmptyDirectory('compiler-options');
    createProject(directory, '6.0', { options: { ...BASE_OPTIONS, ...options }, files: FILES });
    assert.equal(findDifferences(directory, compileWithTypeScript(directory)), '');
  });
}
