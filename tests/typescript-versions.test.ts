// The checker is TypeScript 7. A project must still get the errors and the JavaScript of its own TypeScript.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { compileWithTypeScript, createProject, findDifferences } from './support/typescript.ts';
import { createEmptyDirectory, ngc } from './support/workspace.ts';

const CALLABLE_TYPINGS = 'declare function add(a: number, b: number): number; declare namespace add {} export = add;';
const COMMONJS = { module: 'commonjs', moduleResolution: 'node10' };

/** `accepted` and `rejected` list the versions whose `tsc` builds the project, and those whose `tsc` does not. */
const CASES = {
  'typed arrays in the DOM library': {
    accepted: ['5.8'],
    rejected: ['5.9'],
    options: { lib: ['es2022', 'dom'], strict: true },
    main: 'export const hash = (bytes: Uint8Array) => crypto.subtle.digest("SHA-256", bytes);',
  },
  'libraries that a later edition has adopted': {
    accepted: ['5.8', '5.9', '6.0'],
    options: { lib: ['es2022', 'esnext.array', 'esnext.collection', 'esnext.float16'], skipLibCheck: false },
    main: 'export const all = [Array.fromAsync([]), new Set().union(new Set()), Math.f16round(1)];',
  },
  'a reference to a later library in typings that are not checked': {
    accepted: ['5.8'],
    files: { 'node_modules/clock/index.d.ts': '/// <reference lib="esnext.temporal" />\nexport const now: 1;' },
    main: 'export { now } from "clock";',
  },
  'a global name that only later libraries declare': {
    accepted: ['5.9'],
    files: { 'src/globals.d.ts': 'declare const enum Temporal { Past = 7 }' },
    main: '/// <reference path="./globals.d.ts" />\nexport const past = Temporal.Past;',
  },
  'a replaced library': {
    accepted: ['5.9'],
    rejected: ['6.0'],
    options: { lib: ['es2022', 'dom'] },
    files: { 'node_modules/@typescript/lib-dom/index.d.ts': 'declare const REPLACED: 1;' },
    main: 'export const one = REPLACED;',
  },
  'the module keyword for a namespace': {
    accepted: ['5.9'],
    rejected: ['6.0'],
    options: { skipLibCheck: false },
    files: { 'node_modules/old/index.d.ts': 'export module Sizes { const large: 1 }' },
    main: 'import { Sizes } from "old"; export module A.B { export let size = Sizes.large; }',
  },
  'import assertions': {
    accepted: ['5.9'],
    rejected: ['6.0'],
    options: { module: 'esnext' },
    files: { 'src/data.json': '{ "size": 1 }' },
    main: 'import data from "./data.json" assert { type: "json" }; export const size = data.size;',
  },
  'import assertions with ignoreDeprecations': {
    accepted: ['6.0'],
    options: { module: 'esnext', ignoreDeprecations: '6.0' },
    files: { 'src/data.json': '{ "size": 1 }' },
    main: 'export { default } from "./data.json" assert { type: "json" };',
  },
  'import assertions in typings that are not checked': {
    accepted: ['6.0'],
    files: {
      'node_modules/old/index.d.ts': 'export type { Size } from "./size" assert { "resolution-mode": "import" };',
      'node_modules/old/size.d.ts': 'export type Size = 1;',
    },
    main: 'import { Size } from "old"; export const size: Size = 1;',
  },
  'a fallback after an operand that has one': {
    accepted: ['5.8', '5.9'],
    rejected: ['6.0'],
    main: `declare let a: string | null, b: string;
      export const all = [(a ?? '') ?? b, (a = null) ?? b, (a ??= '') ?? b, (b ? 1 : (a ?? 2)) ?? b];`,
  },
  'a fallback after a comparison': {
    rejected: ['5.9'],
    main: 'declare const a: string | null, b: string; export const isEqual = b === (a ?? "") ?? false;',
  },
  'regular expressions from ES2025': {
    accepted: ['6.0'],
    main: 'export const patterns = [/(?i:a)b/, /(?<digit>1)|(?<digit>2)/];',
  },
  'a property merged with a method': {
    accepted: ['6.0'],
    files: { 'node_modules/host/index.d.ts': 'interface Host { close(): void }' },
    main: 'import "host"; declare global { interface Host { close: () => void } }',
  },
  'a script without strict': { accepted: ['5.9', '6.0'], main: 'var count = 1;' },
  'a script that TypeScript 7 lowers': { accepted: ['5.9', '6.0'], options: COMMONJS, main: 'var count = 1;' },
  'the default module': {
    accepted: ['6.0'],
    rejected: ['5.9'],
    options: { module: undefined },
    files: { 'src/lazy.ts': 'export {};' },
    main: 'export const lazy = import("./lazy");',
  },
  'the default resolution for CommonJS': {
    accepted: ['5.9'],
    rejected: ['6.0'],
    options: { module: 'commonjs', moduleResolution: undefined },
    files: {
      'node_modules/box/package.json': { exports: {} },
      'node_modules/box/size.d.ts': 'export const enum Size { Large = 3 }',
    },
    main: 'import { Size } from "box/size"; export const size = Size.Large;',
  },
  'the default target': { accepted: ['6.0'], options: { target: undefined }, main: 'export class A { size = 1; }' },
  'JSON without resolveJsonModule': {
    rejected: ['5.9'],
    options: { moduleResolution: 'node10' },
    files: { 'src/data.json': '{ "size": 1 }' },
    main: 'export { size } from "./data.json";',
  },
  ...Object.fromEntries(
    [false, true].map((importHelpers) => [
      `CommonJS without interop, with importHelpers ${importHelpers}`,
      {
        accepted: ['5.9', '6.0'],
        options: { ...COMMONJS, esModuleInterop: false, importHelpers },
        files: {
          'node_modules/add/index.d.ts': CALLABLE_TYPINGS,
          'src/values.ts': 'export default 1; export const two = 2;',
          'src/barrel.ts': 'export * from "./values"; export * as all from "./values";',
        },
        main: `import * as add from 'add'; import one, { two } from './values'; import './barrel';
          export { default as first } from './values';
          export const sum = add(one, two), lazy = import('./values');`,
      },
    ]),
  ),
  'the types of namespace imports without interop': {
    accepted: ['5.9'],
    options: { strict: true, declaration: true },
    files: {
      'node_modules/add/index.d.ts': CALLABLE_TYPINGS,
      'node_modules/zip/index.d.ts': 'declare class Zip { load(): Promise<1> } declare namespace Zip {} export = Zip;',
      'src/ambient.d.ts': 'declare module "now" { const now: () => Date; export = now; }',
      'package.json': {},
    },
    main: `/// <reference path="./ambient.d.ts" />
      import * as add from 'add'; import*as now from 'now'; import *
        as Zip from 'zip';
      export const sum = add(1, 2), time = now(), loaded = new Zip().load().then((one) => one);
      export class Archive extends Zip { readonly combine: (a: number, b: number) => number = add.bind(null); }`,
  },
  'an error in the result of calling a namespace import': {
    rejected: ['5.9'],
    files: { 'node_modules/add/index.d.ts': CALLABLE_TYPINGS, 'node_modules/add/package.json': {} },
    main: 'import * as add from "add"; export const size = add(1, 2).length;',
  },
  'options that TypeScript 5.5 has removed': {
    rejected: ['5.9'],
    options: { preserveValueImports: true },
    main: 'export {};',
  },
  'the same options when they are off': {
    accepted: ['5.9'],
    options: { preserveValueImports: false, importsNotUsedAsValues: 'remove' },
    main: 'export {};',
  },
};

function writeProject(name, version, { main, options, files }) {
  const directory = createEmptyDirectory(`typescript-versions/${name.replaceAll(/\W+/g, '-')}-${version}`);
  createProject(directory, version, { options, files: { 'src/main.ts': main, ...files } });
  return directory;
}

for (const [name, { accepted = [], rejected = [], ...project }] of Object.entries(CASES)) {
  for (const version of [...accepted, ...rejected]) {
    test(`${name}, with TypeScript ${version}`, () => {
      const directory = writeProject(name, version, project);
      const expected = compileWithTypeScript(directory);
      assert.equal(expected.exitCode, accepted.includes(version) ? 0 : 1, expected.printed);
      assert.equal(findDifferences(directory, expected), '');
      if (expected.exitCode === 0) assert.equal(findDifferences(directory, expected, '--noCheck'), '');
    });
  }
}

test('CommonJS without interop calls a namespace import', () => {
  const directory = writeProject('run', '6.0', {
    options: { ...COMMONJS, esModuleInterop: false },
    files: {
      'package.json': {},
      'node_modules/add/index.d.ts': CALLABLE_TYPINGS,
      'node_modules/add/index.js': 'module.exports = (a, b) => a + b;',
    },
    main: 'import * as add from "add"; declare const console: any; console.log(String(add(1, 2)));',
  });
  assert.deepEqual(ngc(directory), { exitCode: 0, printed: '' });
  assert.equal(execFileSync(process.execPath, ['out/main.js'], { cwd: directory, encoding: 'utf8' }), '3\n');
});

test('a template may have a fallback after an operand that has one, with TypeScript 5', () => {
  const project = {
    options: { lib: ['es2022', 'dom'], experimentalDecorators: true },
    main: `import { Component, Pipe } from '@angular/core';
      @Pipe({ name: 'pad' }) export class Pad { transform(text: string, width: number): string | null { return text; } }
      @Component({ imports: [Pad], template: \`{{ (a ?? '') ?? 'b' }} {{ ((a | pad: 2) ?? '') ?? 'b' }}\` })
      export class Label { a = ''; }`,
  };
  assert.doesNotMatch(ngc(writeProject('template', '5.9', project)).printed, /error/);
  assert.equal(ngc(writeProject('template', '6.0', project)).printed.match(/error TS2869/g).length, 2);
});

const UNSUPPORTED = [
  [{ options: { target: 'ES5' } }, /tsconfig\.json:1:\d+ - error TS5108: 'target: es5'.*Set 'target' to 'es2022'/s],
  [{ options: { module: 'umd', moduleResolution: 'node10' } }, /'module: umd'.*Set 'module' to 'preserve'/s],
  [{ options: { moduleResolution: 'classic' } }, /'moduleResolution: classic'.*to 'bundler'/s],
  [{ options: { outFile: 'all.js', module: 'amd', moduleResolution: 'node10' } }, /'outFile'.*with a bundler/s],
  [{ main: 'var static = 1;' }, /error TS1212.*TypeScript 7.*strict mode even without 'alwaysStrict'/s],
  [
    { options: { lib: ['esnext'] }, main: 'declare const d: Disposable; switch (1) { default: using a = d; }' },
    /error TS1547.*TypeScript 5\.9\.3 accepts this.*in braces/s,
  ],
];

test('what only TypeScript 7 rejects is an error that says what to write', () => {
  for (const [project, message] of UNSUPPORTED) {
    const directory = writeProject('unsupported', '5.9', { main: 'export {};', ...project });
    assert.equal(compileWithTypeScript(directory).printed, '');
    const { exitCode, printed } = ngc(directory);
    assert.equal(exitCode, 1);
    assert.match(printed, message);
  }
});
