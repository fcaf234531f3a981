// Templates and styles of extreme shapes: they work up to the limits, and are refused past them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildCapped, lines } from './support/limits.ts';

function build(name, html, css = '', flags = undefined) {
  const main = `import { Component } from '@angular/core';
    @Component({ templateUrl: './a.html', styleUrl: './a.css' }) export class A { a: any; }`;
  return buildCapped(`template-limits/${name}`, { 'main.ts': main, 'a.html': html, 'a.css': css }, flags);
}

const NESTINGS = {
  elements: (depth) => `${'<div [id]="a">'.repeat(depth)}${'</div>'.repeat(depth)}`,
  'translated elements': (depth) => `<p i18n>${'<b>'.repeat(depth)}{{ a }}${'</b>'.repeat(depth)}</p>`,
  conditions: (depth) => `${'@if (a) {'.repeat(depth)}{{ a }}${'}'.repeat(depth)}`,
  loops: (depth) => `${'@for (b of a; track b) { {{ b }}'.repeat(depth)}${'}'.repeat(depth)}`,
  parentheses: (depth) => `{{ ${'('.repeat(depth)}a${')'.repeat(depth)} }}`,
  arrays: (depth) => `{{ ${'['.repeat(depth)}a${']'.repeat(depth)} }}`,
  sums: (depth) => `{{ a${' + a'.repeat(depth)} }}`,
  'optional chains': (depth) => `{{ a${'?.b'.repeat(depth)} }}`,
};

for (const [name, nest] of Object.entries(NESTINGS)) {
  test(`a template's ${name} nest 1,000 deep, and not 2,100`, () => {
    const { status, printed } = build(name, nest(1000), '', []);
    assert.equal(status, 0, printed);
    for (const depth of [2100, 200_000])
      assert.match(build(name, nest(depth)).printed, /^a.html:1:\d+ - error NG5002: .*2000/);
  });
}

test('a template has 10,000 bound elements', () => {
  const element = (index) =>
    `<a #r${index} class="c${index}" [title]="[a, ${index}]" (click)="a(r${index})">{{ a }}</a>`;
  const { status, printed, output } = build('wide', lines(10_000, element));
  assert.equal(status, 0, printed);
  assert.match(output(), /decls: 30000/);
});

test('a style sheet has 2 MB', () => {
  const rule = (index) =>
    `@keyframes k${index} { to { top: 0 } } :host(.a) .b${index} > c:not(.d) { animation: k${index} 1s; --e: var(--f) }`;
  const { status, printed, output } = build('sheet', '', lines(20_000, rule));
  assert.equal(status, 0, printed);
  assert.match(output(), /animation: _ngcontent-%COMP%_k19999/);
});

const STYLE_NESTINGS = {
  'at-rules': (depth) => `${'@media a {'.repeat(depth)}b {}${'}'.repeat(depth)}`,
  'pseudo-classes': (depth) => `${':is('.repeat(depth)}b${')'.repeat(depth)} {}`,
};

for (const [name, nest] of Object.entries(STYLE_NESTINGS)) {
  test(`${name} nest 1,000 deep, and not 2,100`, () => {
    assert.match(build(name, '', nest(1000)).output(), /b\[_ngcontent-%COMP%\]/);
    for (const depth of [2100, 200_000]) assert.match(build(name, '', nest(depth)).printed, /:\d+:\d+ - error .*2000/);
  });
}

test('200,000 hosts are in one compound selector', () => {
  assert.match(build('hosts', '', `a:not(${':host,'.repeat(200_000)}b) {}`).output(), /a\[_ngcontent-%COMP%\]:not/);
});

test('a rule does not expand to more than 10,000 selectors', () => {
  const contexts = (count) => `${lines(count, (index) => `:host-context(.a${index})`).replaceAll('\n', '')} b {}`;
  assert.equal(build('contexts', '', contexts(5)).status, 0);
  assert.match(build('contexts', '', contexts(40)).printed, /:\d+:\d+ - error .*10,?000 selectors/);
});
