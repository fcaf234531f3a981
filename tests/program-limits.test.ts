// TypeScript sources and module graphs of extreme shapes: they work up to the limits, and are refused past them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildCapped, lines } from './support/limits.ts';

const CORE = "import { Component, Directive, NgModule } from '@angular/core';\n";
const build = (name, text, flags) => buildCapped(`program-limits/${name}`, { 'main.ts': text }, flags);

const NESTINGS = {
  parentheses: (depth) => `export const a = ${'('.repeat(depth)}1${')'.repeat(depth)};`,
  sums: (depth) => `export const a = 1${' + 1'.repeat(depth)};`,
  'sums in parentheses': (depth) => `export const a = ${'1 + ('.repeat(depth)}1${')'.repeat(depth)};`,
  arrays: (depth) => `export const a: unknown = ${'['.repeat(depth)}${']'.repeat(depth)};`,
  calls: (depth) => `export const a = ''${'.trim()'.repeat(depth)};`,
  blocks: (depth) => `export let a = 1; ${'if (a) {'.repeat(depth)}a++;${'}'.repeat(depth)}`,
  types: (depth) => `export const a: ${'Array<'.repeat(depth)}1${'>'.repeat(depth)} = [];`,
};

for (const [name, nest] of Object.entries(NESTINGS)) {
  test(`TypeScript ${name} nest 1,000 deep, and not 2,100`, () => {
    assert.equal(build(name, nest(1000), []).status, 0);
    assert.match(
      build(name, nest(2100), []).printed,
      /^main.ts:1:\d+ - error TS2563: This is nested more than 2000 deep/,
    );
    assert.match(build(name, nest(200_000)).printed, /^main.ts:1:\d+ - error TS2563/);
  });
}

test('a chain of 5,000 modules passes on its exports', () => {
  const { status, printed, output } = build(
    'chain',
    `${CORE}
    @Directive({ selector: '[far]' }) export class Far {}
    @NgModule({ imports: [Far], exports: [Far] }) export class M0 {}
    ${lines(5000, (index) => `@NgModule({ imports: [M${index}], exports: [M${index}] }) export class M${index + 1} {}`)}
    @Component({ imports: [M5000], template: '<p far></p>' }) export class User {}`,
  );
  assert.equal(status, 0, printed);
  assert.match(output(), /dependencies: \[M5000, Far\]/);
});

test('diamond-shaped imports do not multiply', () => {
  const level = (index) =>
    ['A', 'B']
      .map(
        (side) => `
    @NgModule({ imports: [A${index}, B${index}], exports: [A${index}, B${index}] }) export class ${side}${index + 1} {}
    @Component({ imports: [CA${index}, CB${index}], template: '' }) export class C${side}${index + 1} {}`,
      )
      .join('');
  const { status, printed, output } = build(
    'diamonds',
    `${CORE}
    @NgModule() export class A0 {} @NgModule() export class B0 {} @Directive() export class CA0 {} @Directive() export class CB0 {}
    ${lines(200, level)}
    @NgModule({ imports: [A200, CA200] }) export class Top {}`,
  );
  assert.equal(status, 0, printed);
  assert.match(output(), /ɵɵdefineInjector\(\{ imports: \[A200\] \}\)/);
});

test('a long chain of const enums is inlined, each used twice', () => {
  const chain = lines(500, (index) => `const enum E${index + 1} { A = (E${index}.A | E${index}.A) + 1 }`);
  const { status, printed, output } = build('enums', `const enum E0 { A }\n${chain}\nexport const last = E500.A;`);
  assert.equal(status, 0, printed);
  assert.match(output(), /last = 500\b/);
});

test('2,000 directives are in one scope', () => {
  const { status, printed, output } = build(
    'scope',
    `${CORE}
    ${lines(2000, (index) => `@Directive({ selector: '[d${index}]', standalone: false }) export class D${index} {}`)}
    @Component({ standalone: false, template: '<p d7 d1999></p>' }) export class User {}
    @NgModule({ declarations: [User, ${lines(2000, (index) => `D${index},`)}] }) export class All {}`,
  );
  assert.equal(status, 0, printed);
  assert.match(output(), /dependencies: \[D7, D1999\]/);
});

const RUNAWAYS = {
  cycle: 'const c0: any = c1, c1: any = c0, last = c0;',
  recursion: 'function f(n: number): any { return [f(n + 1), f(n + 1)]; } const last = f(0);',
  strings: `const c0 = 'ab';\n${lines(60, (index) => `const c${index + 1} = c${index} + c${index};`)}\nconst last = c60;`,
  arrays: `const c0 = [1];\n${lines(60, (index) => `const c${index + 1} = [...c${index}, ...c${index}];`)}\nconst last: any = c60;`,
  arguments: `function twice(a: any): any { return [a, a]; } const last = ${'twice('.repeat(60)}[]${')'.repeat(60)};`,
};

for (const [name, constants] of Object.entries(RUNAWAYS)) {
  test(`a runaway constant is refused: ${name}`, () => {
    assert.match(
      build(name, `${CORE}@NgModule({ imports: last }) export class M {}\n${constants}`).printed,
      /^main.ts:2:22 - error NG1010/,
    );
  });
}
