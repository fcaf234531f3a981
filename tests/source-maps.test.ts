// Errors are thrown in compiled code, and Node's stack trace must name the right place in the sources.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { createEmptyDirectory, ngc, writeFiles } from './support/workspace.ts';

const SOURCES = {
  'page.html': '<!-- é😀 -->\r\n<p id="😀"\r\n   [title]="1 + failInFile()"></p>',
  'main.ts': `import { Component } from '@angular/core';

interface Unused { gone: true }
function fail(): never { throw new Error('failed'); }

@Component({ templateUrl: './page.html' })
export class Page {
  protected failInFile(): number { return fail(); }
  private failInMethod<T>(value?: T): void { const text: string = '😀'; failHere(text as unknown); }
}

@Component({ template: '\\n\\t<p [title]="\\'\\u00e9\\' + failInLiteral()"></p>' })
export class Inline {
  protected failInLiteral(): number { return fail(); }
}

export class Moved {
  readonly field: unknown = failInField();
  constructor(private readonly given?: number) {}
}

function failHere(value: unknown): never { return fail(); }
function failInField(): never { return fail(); }
`,
};

// The flag 2 runs the part of a template function that evaluates bindings.
const RUNNER = `import { Inline, Moved, Page } from './out/main.js';
const failures = [
  () => Page.ɵcmp.template(2, new Page()),
  () => Inline.ɵcmp.template(2, new Inline()),
  () => new Page().failInMethod(),
  () => new Moved(),
];
for (const failure of failures) try { failure(); } catch (error) { console.log(error.stack.split('\\n')[3]); }`;

function position(file, call) {
  const lines = SOURCES[file].slice(0, SOURCES[file].indexOf(call)).split('\n');
  return `${file}:${lines.length}:${lines.at(-1).length + 1}`;
}

const VARIANTS = {
  'a map file': { sourceMap: true },
  'an inline map': { inlineSourceMap: true, inlineSources: true },
  'assigned fields': { sourceMap: true, useDefineForClassFields: false, newLine: 'crlf' },
  'a map file through TypeScript': { sourceMap: true, target: 'es2020' },
  'an inline map through TypeScript': { inlineSourceMap: true, target: 'es2020' },
};

for (const [name, options] of Object.entries(VARIANTS)) {
  test(`stack traces lead to the sources with ${name}`, () => {
    const directory = createEmptyDirectory(`source-maps/${name}`);
    const compilerOptions = { target: 'es2022', module: 'es2022', outDir: 'out', rootDir: '.', ...options };
    const tsconfig = JSON.stringify({ compilerOptions, files: ['main.ts'] });
    writeFiles(directory, {
      ...SOURCES,
      'tsconfig.json': tsconfig,
      'package.json': '{"type": "module"}',
      'run.js': RUNNER,
    });
    assert.deepEqual(ngc(directory, '-p', '.', '--noCheck'), { exitCode: 0, printed: '' });

    const { stdout, stderr } = spawnSync(process.execPath, ['--enable-source-maps', 'run.js'], {
      cwd: directory,
      encoding: 'utf8',
    });
    const expected = [
      position('page.html', 'failInFile()'),
      position('main.ts', 'failInLiteral()'),
      position('main.ts', 'failHere('),
      position('main.ts', 'failInField()'),
    ];
    assert.deepEqual(stdout.match(/\w+\.\w+:\d+:\d+/g), expected, stdout + stderr);
  });
}
