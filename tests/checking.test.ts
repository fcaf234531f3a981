// Checking beyond the fixtures: other strictness, advice, and the commands `check`, `explain` and `inspect`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { NGC } from '../examples/application.ts';
import { diagnosticDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { createEmptyDirectory, ngc, readFiles, writeFiles } from './support/workspace.ts';

const tsconfig = ({ compilerOptions = {}, ...angularCompilerOptions } = {}) =>
  JSON.stringify({
    compilerOptions: {
      module: 'preserve',
      experimentalDecorators: true,
      skipLibCheck: true,
      outDir: 'out',
      ...compilerOptions,
    },
    angularCompilerOptions,
  });

function project(name, files) {
  const directory = createEmptyDirectory(`checking/${name}`);
  writeFiles(directory, { 'tsconfig.json': tsconfig(), ...files });
  return directory;
}

const STRICTNESS = {
  'TypeScript not strict': { compilerOptions: { strict: false, target: 'es2017' } },
  'TypeScript at its strictest': {
    compilerOptions: {
      allowUnreachableCode: false,
      exactOptionalPropertyTypes: true,
      noFallthroughCasesInSwitch: true,
      noImplicitReturns: true,
      noPropertyAccessFromIndexSignature: true,
      noUncheckedIndexedAccess: true,
      skipLibCheck: false,
      verbatimModuleSyntax: true,
    },
  },
  "Node's module resolution": { compilerOptions: { module: 'nodenext' } },
  lenient: { strictTemplates: false },
  'lenient but for inputs and events': {
    strictTemplates: false,
    strictInputTypes: true,
    strictOutputEventTypes: true,
    strictDomEventTypes: true,
  },
  'each flag the other way': {
    strictAttributeTypes: false,
    strictContextGenerics: false,
    strictDomEventTypes: false,
    strictDomLocalRefTypes: false,
    strictInputAccessModifiers: true,
    strictLiteralTypes: false,
    strictNgTemplateTypes: true,
    strictNullInputTypes: false,
    strictOutputEventTypes: false,
    strictSafeNavigationTypes: false,
    strictUnclaimedEventNames: true,
    strictUnknownElements: true,
  },
};

for (const [name, options] of Object.entries(STRICTNESS)) {
  test(`the errors are ngc's: ${name}`, async () => {
    const files = { 'tsconfig.json': tsconfig(options), 'package.json': '{}' };
    for (const fixture of [
      'expressions',
      'control-flow',
      'directives',
      'host',
      'signal-forms',
      'classes',
      'warnings',
    ]) {
      const own = Object.entries(readFiles(join(import.meta.dirname, 'fixtures', `error-check-${fixture}`)));
      for (const [path, text] of own.filter(([path]) => path !== 'tsconfig.json')) files[`${fixture}/${path}`] = text;
    }
    const directory = project(name, files);
    const want = await officialCompile(directory, files);
    assert.ok(!want.stoppedEarly, want.printed);
    // TypeScript 6 has a code of its own for a wrong argument under `exactOptionalPropertyTypes`, which 7 may not use.
    const printed = want.printed.replaceAll('TS2379', 'TS2345');
    assert.deepEqual(diagnosticDifferences({ ...want, printed }, ngc(directory)), []);
  });
}

const APP = {
  'parts/card.ts': `import { Component, Input, NgModule, Pipe } from '@angular/core';
@Component({ selector: 'x-card', template: '{{ headnig }}' })
export class Card { @Input() heading = ''; }
@Pipe({ name: 'shout', standalone: false })
export class Shout { transform(text: string) { return text; } }
@NgModule({ declarations: [Shout], exports: [Shout] })
export class TextModule {}
`,
  'page.ts': `import { CommonModule } from '@angular/common';
import { Component } from '@angular/core';
import { Card } from './parts/card';
@Component({ imports: [Card, CommonModule], templateUrl: './page.html' })
export class Page { count: number = 'none'; }
`,
  'page.html': `@if (count) {<x-card [haeding]="count" />}`,
  'app.ts': `import { Component } from '@angular/core';
@Component({ template: '<x-card /> <x-crad /> <input [ngModel]="1 | shout" [vaule]="1 | date" #a="ngModel">' })
export class App {}
`,
};
const places = ({ printed }) =>
  [...printed.matchAll(/^(\S+):\d+:\d+ - error (\w+)/gm)].map(([, file, code]) => `${file} ${code}`);

test('advice names the import or the likely spelling', () => {
  const report = JSON.parse(ngc(project('advice', APP), '--format', 'json').printed);
  assert.deepEqual(
    report.flatMap(({ help }) => help ?? []),
    [
      "Add Card from './parts/card' to the 'imports' of App.",
      "Did you mean 'x-card'?",
      "Add FormsModule from '@angular/forms' to the 'imports' of App.",
      "Add TextModule from './parts/card' to the 'imports' of App.",
      "Did you mean 'value'?",
      "Add DatePipe from '@angular/common' to the 'imports' of App.",
      "Add FormsModule from '@angular/forms' to the 'imports' of App.",
      "Did you mean 'heading'?",
    ],
  );
});

test('check reports on the given files alone', () => {
  const directory = project('check', { ...APP, 'notes.md': '' });
  assert.deepEqual(places(ngc(directory, 'check', 'page.ts')), ['page.html NG8002', 'page.ts TS2322']);
  assert.deepEqual(places(ngc(directory, 'check', 'page.html', 'parts/card.ts')), [
    'page.html NG8002',
    'parts/card.ts TS2551',
  ]);
  assert.deepEqual(ngc(directory, 'check', 'notes.md'), { exitCode: 0, printed: '' });
  assert.equal(ngc(directory, 'check', 'missing.ts').exitCode, 2);
});

test('check writes nothing', () => {
  const directory = project('check-clean', { 'a.ts': 'export const a = 1;' });
  assert.deepEqual(ngc(directory, 'check'), { exitCode: 0, printed: '' });
  assert.ok(!fs.existsSync(join(directory, 'out')));
});

test('explain prints the section of a code', () => {
  assert.match(ngc('.', 'explain', 'NG8002').printed, /^NG8002: Unknown property\n\n[^#]+$/);
  assert.equal(ngc('.', 'explain', 'NG1').exitCode, 2);
});

test('inspect shows each stage', () => {
  const directory = project('inspect', APP);
  for (const [query, expected] of [
    ['tokens Page', /block start "@if \(count\) \{"/],
    ['html Page', /^block if \["count"\]\n {2}element x-card\n {4}attribute \[haeding\] = "count"/],
    ['tree page.ts#Page', /x-card/],
    ['instructions Page', /ɵɵproperty\("haeding", ctx\w*\.count\)[^]*Page\.ɵcmp = /],
    ['block Page', /if \(\(\(this\)\.count\)\)/],
    ['scope Page', /directive NgIf \(@angular\/common, through CommonModule\)\n {2}\[ngIf\]/],
    ['imports', /(n\d) \[label="parts\/card.ts"\][^]*-> \1;/],
    ['modules --format mermaid', /^flowchart LR\n {2}n0\["TextModule"\]/],
    ['tree Pgae', /Did you mean 'Page'\?/],
  ]) {
    assert.match(ngc(directory, 'inspect', ...query.split(' ')).printed, expected);
  }
});

// The official compiler crashes on this one.
test('a class cannot have a ɵprov of its own', () => {
  const source =
    "import { Injectable } from '@angular/core'; @Injectable() export class Clock { static ɵprov = null; }";
  assert.deepEqual(places(ngc(project('own-provider', { 'a.ts': source }))), ['a.ts NG9001']);
});

const withCores = (cores, directory, ...args) =>
  spawnSync(NGC, args, { cwd: directory, encoding: 'utf8', env: { ...process.env, RAYON_NUM_THREADS: cores } }).stderr;

test('a large project has the same errors however many checkers share it', () => {
  const mistakes = {
    0: 'export const a: number = "";',
    550: 'export const b: string = 1;',
    1099: "import { Component } from '@angular/core'; @Component({ template: '{{ b }}' }) class Unexported {}",
  };
  const sources = Array.from({ length: 1100 }, (_, index) => [`f${1000 + index}.ts`, mistakes[index] ?? 'export {};']);
  const directory = project('shared', Object.fromEntries(sources));
  for (const cores of ['2', '8']) {
    const stderr = withCores(cores, directory);
    assert.deepEqual(
      stderr.match(/^.*error \w+/gm),
      ['f1000.ts:1:14 - error TS2322', 'f1550.ts:1:14 - error TS2322', 'f2099.ts:1:71 - error TS2339'],
      stderr,
    );
  }
});

test('each template is checked once, whichever checker is free for it', () => {
  const component = (index) =>
    `import { Component } from '@angular/core'; @Component({ template: '{{ ${index % 100 ? 'a' : 'b'} }}' }) export class A { a = 1; }`;
  const directory = project(
    'queued',
    Object.fromEntries(Array.from({ length: 401 }, (_, index) => [`f${1000 + index}.ts`, component(index)])),
  );
  const wanted = [1000, 1100, 1200, 1300, 1400].map((number) => `f${number}.ts:1:71 - error TS2339`);
  for (const cores of ['1', '2', '3']) {
    for (const declaration of ['true', 'false']) {
      assert.deepEqual(withCores(cores, directory, '--declaration', declaration).match(/^.*error \w+/gm), wanted);
    }
  }
  assert.deepEqual(
    fs.readdirSync(directory).filter((name) => !/\.(ts|json)$/.test(name)),
    [],
  );
});

const MISSING_TYPES = {
  Disposable: [['es2022', 'dom'], 'export function f() { using a = null; }'],
  AsyncIterableIterator: [['es2017'], 'export async function* f() { yield 1; }'],
  IterableIterator: [['es5'], 'export function* f() { yield 1; }'],
};

for (const [name, [lib, source]] of Object.entries(MISSING_TYPES)) {
  test(`${name} is missed in lib, however the sources are checked`, () => {
    const directory = project(`missing-${name}`, {
      'tsconfig.json': tsconfig({ compilerOptions: { lib } }),
      'a.ts': source,
    });
    for (const [cores, ...args] of [
      ['2'],
      ['2', '--declaration'],
      ['8'],
      ['2', '--incremental'],
      ['2', 'check', 'a.ts'],
    ]) {
      assert.match(withCores(cores, directory, ...args), new RegExp(`TS2318: Cannot find global type '${name}'`));
    }
  });
}
