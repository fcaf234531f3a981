// Large and deep templates are checked to their end.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createEmptyDirectory, ngc, writeFiles } from './support/workspace.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

const TEMPLATES = {
  '10,000 bound elements': times(10_000, (i) => `<p [id]="take(${i})" (click)="take(${i})"></p>`) + '{{ wrong }}',
  '1,000 nested elements': '<b [id]="count">'.repeat(1000) + '{{ wrong }}' + '</b>'.repeat(1000),
  '1,000 nested blocks':
    times(1000, (i) => `@if (count !== ${i}) {<p (click)="take(count)"></p>`) + '{{ wrong }}' + '}'.repeat(1000),
  '1,000 branches':
    '@if (!count) {}' +
    times(1000, (i) => `@else if (count > ${i}) {<p (click)="take(count)"></p>}`) +
    '@else { {{ wrong }} }',
  '1,000 terms': `{{ ${'count + '.repeat(1000)} wrong }}`,
};

for (const [name, template] of Object.entries(TEMPLATES)) {
  test(name, () => {
    const directory = createEmptyDirectory(`template-checking-limits/${name}`);
    writeFiles(directory, {
      'tsconfig.json': '{ "compilerOptions": { "skipLibCheck": true } }',
      'app.html': template,
      'app.ts': `import { Component } from '@angular/core';
        @Component({ templateUrl: './app.html' })
        export class App { count = 0; take(value: number) { return value; } }`,
    });
    const found = JSON.parse(ngc(directory, 'check', '--format', 'json').printed);
    assert.deepEqual(
      found.map(({ code, location }) => [code, location.start.column]),
      [['TS2339', template.indexOf('wrong') + 1]],
    );
  });
}
