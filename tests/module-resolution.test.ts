// Imports must lead to the files that `tsc` finds. Each file has a `const enum`, whose inlined value tells which it was.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compileWithTypeScript, createProject, findDifferences } from './support/typescript.ts';
import { createEmptyDirectory, ngc } from './support/workspace.ts';

const declareEnum = (value) => `export declare const enum Level { Value = ${value} }`;
const defineEnum = (value) => `export const enum Level { Value = ${value} }`;
const importEnums = (...specifiers) =>
  specifiers.map((from, index) => `import { Level as L${index} } from '${from}'; L${index}.Value;`).join('\n');

const CASES = {
  moduleSuffixes: {
    options: { moduleSuffixes: ['.mobile', ''], paths: { '@app/*': ['./src/*'] } },
    files: {
      'src/main.ts': importEnums('./a', './a.js', './b', '@app/a', './c', 'box', './d.service'),
      'src/a.ts': defineEnum(1),
      'src/a.mobile.ts': defineEnum(2),
      'src/b.ts': defineEnum(3),
      'src/c/index.ts': defineEnum(4),
      'src/c/index.mobile.ts': defineEnum(5),
      'src/d.service.mobile.ts': defineEnum(6),
      'node_modules/box/index.d.ts': declareEnum(7),
      'node_modules/box/index.mobile.d.ts': declareEnum(8),
    },
  },
  'imports and exports that name outputs': {
    options: { declaration: true, declarationDir: 'types' },
    files: {
      'package.json': {
        name: '@scope/app',
        type: 'module',
        imports: { '#lib/*': './out/lib/*.js', '#module': './out/c.mjs', '#source': './src/d.ts', '#box': 'box' },
        exports: { './b': { types: './types/b.d.ts', default: './elsewhere.js' } },
      },
      'src/main.ts': importEnums('#lib/a', '@scope/app/b', '#module', '#source', '#box'),
      'src/lib/a.ts': defineEnum(1),
      'src/b.ts': defineEnum(2),
      'src/c.mts': defineEnum(3),
      'src/d.ts': defineEnum(4),
      'types/b.d.ts': declareEnum(5),
      'node_modules/box/index.d.ts': declareEnum(6),
    },
  },
  'node10 ignores exports': {
    options: { moduleResolution: 'node10' },
    files: {
      'src/main.ts': importEnums('box', 'box/inner', 'box/file'),
      'node_modules/box/package.json': { typings: 'old.d.ts', exports: { '.': './new.d.ts', './*': './new.d.ts' } },
      'node_modules/box/old.d.ts': declareEnum(1),
      'node_modules/box/new.d.ts': declareEnum(2),
      'node_modules/box/inner/index.d.ts': declareEnum(3),
      'node_modules/box/file.d.ts': declareEnum(4),
    },
  },
  'modules in typeRoots': {
    options: { typeRoots: ['missing', 'typings', 'other/node_modules/@types'] },
    files: {
      'src/main.ts': importEnums('directory', 'file', '@scope/name', 'box'),
      'typings/directory/index.d.ts': declareEnum(1),
      'typings/file.d.ts': declareEnum(2),
      'other/node_modules/@types/scope__name/index.d.ts': declareEnum(3),
      'typings/box.d.ts': declareEnum(4),
      'node_modules/box/index.d.ts': declareEnum(5),
    },
  },
  'global typings that import a source': {
    options: { typeRoots: ['typings'], types: ['host'] },
    files: {
      'src/main.ts': 'export const level = HOST_LEVEL;',
      'typings/host/index.d.ts': 'declare const HOST_LEVEL: import("../../src/level").Level;',
      'src/level.ts': defineEnum(1),
    },
  },
  'references and root files without an extension': {
    config: { files: ['src/main'] },
    files: {
      'src/main.ts':
        '/// <reference path="./script" />\n/// <reference path="typings" />\nconst sum = A.Value + B.Value;',
      'src/script.ts': 'const enum A { Value = 1 }',
      'src/typings.d.ts': 'declare const enum B { Value = 2 }',
    },
  },
  'a match in paths rules out baseUrl': {
    options: { baseUrl: 'src', paths: { box: ['missing'] } },
    files: {
      'src/main.ts': importEnums('box', 'a'),
      'src/box.ts': defineEnum(1),
      'src/a.ts': defineEnum(2),
      'node_modules/box/index.d.ts': declareEnum(3),
    },
  },
  'conditions by the extension of the importer': {
    options: { module: 'preserve' },
    config: { files: ['src/main.cts', 'src/main.mts'] },
    files: {
      'package.json': { imports: { '#level': { require: './src/a.ts', import: './src/b.ts' } } },
      'src/main.cts': importEnums('#level'),
      'src/main.mts': importEnums('#level'),
      'src/a.ts': defineEnum(1),
      'src/b.ts': defineEnum(2),
    },
  },
  'require and JSDoc imports in JavaScript': {
    options: { allowJs: true },
    files: {
      'src/main.ts': 'import "./script.js";',
      'src/script.js': `/** @import { B } from './b.js' */
        /** @type {import("./c.js").C} */
        export const load = () => require('./a.js');`,
      'src/a.js': 'export const a = 1;',
      'src/b.ts': 'export type B = 1;',
      'src/c.ts': 'export type C = unknown;',
    },
  },
  'a linked package whose typings import a source': {
    files: {
      'src/main.ts': 'export { size } from "box";',
      'packages/box/index.d.ts': 'export * from "./size";',
      'packages/box/size.ts': 'export const size = 1;',
      'node_modules/box': { symlink: '../packages/box' },
    },
  },
  'a missing extension in an ES module for Node': {
    error: /TS2835/,
    options: { module: 'nodenext', moduleResolution: 'nodenext', declaration: true },
    files: { 'src/main.ts': importEnums('./a'), 'src/a.ts': defineEnum(1) },
  },
  'typesVersions and versioned conditions': {
    version: '5.8',
    files: {
      'src/main.ts': importEnums('a', 'b'),
      'node_modules/a/package.json': { typesVersions: { '<5.9': { '*': ['old/*'] } } },
      'node_modules/a/index.d.ts': declareEnum(1),
      'node_modules/a/old/index.d.ts': declareEnum(2),
      'node_modules/b/package.json': { exports: { 'types@>=6': './new.d.ts', types: './old.d.ts' } },
      'node_modules/b/new.d.ts': declareEnum(3),
      'node_modules/b/old.d.ts': declareEnum(4),
    },
  },
};

for (const [name, { version = '6.0', error = /^$/, ...project }] of Object.entries(CASES)) {
  test(name, () => {
    const directory = createEmptyDirectory(`module-resolution/${name.replaceAll(' ', '-')}`);
    createProject(directory, version, project);
    const expected = compileWithTypeScript(directory);
    assert.match(expected.printed, error);
    assert.equal(findDifferences(directory, expected), '');
    if (expected.exitCode === 0) assert.equal(findDifferences(directory, expected, '--noCheck'), '');
  });
}

test('a checked build fails if the checker resolves an import to another file', () => {
  const directory = createEmptyDirectory('module-resolution/disagreement');
  createProject(directory, '6.0', {
    files: {
      'package.json': { imports: { '#level': { require: './src/a.ts', import: './src/b.ts' } } },
      'src/main.ts': `import type { Level } from '#level' with { 'resolution-mode': 'require' };`,
      'src/a.ts': defineEnum(1),
      'src/b.ts': defineEnum(2),
    },
  });
  const { exitCode, printed } = ngc(directory);
  assert.equal(exitCode, 1);
  assert.match(printed, /src\/a\.ts:1:1 - error TS6307: TypeScript resolves an import to this file, but the compiler/);
  assert.match(printed, /src\/b\.ts:1:1 - error TS6307: The compiler resolves an import to this file, but TypeScript/);
});
