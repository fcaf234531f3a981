// What the version in the manifest of `@angular/core` decides. `releases.test.ts` compares with published releases.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createEmptyDirectory, ngc, ROOT, writeFiles } from './support/workspace.ts';

const COMPILER_BUNDLE = 'node_modules/@angular/compiler/fesm2022/compiler.mjs';

/** Compiles `template` with the real `@angular/core` under another version number. */
function compileAs(name, version, template, { files = {}, angularCompilerOptions = {} } = {}) {
  const directory = createEmptyDirectory(`versions/${name}`);
  const core = join(ROOT, 'node_modules/@angular/core');
  const manifest = { ...JSON.parse(fs.readFileSync(join(core, 'package.json'), 'utf8')), version };
  writeFiles(directory, {
    'node_modules/@angular/core/package.json': JSON.stringify(manifest),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { target: 'ES2022', module: 'preserve', outDir: 'out' },
      angularCompilerOptions,
      files: ['a.ts'],
    }),
    'a.ts': `import { Component } from '@angular/core';
@Component({ template: '${template}', styles: 'a { top: var(--b) }' }) export class A {}`,
    ...files,
  });
  fs.symlinkSync(join(core, 'types'), join(directory, 'node_modules/@angular/core/types'));
  const readOutput = (path = 'out/a.js') => fs.readFileSync(join(directory, path), 'utf8');
  return { ...ngc(directory, '--noCheck'), directory, readOutput };
}

/** The files of an `@angular/compiler` whose security schema has one more statement. */
function createCompilerWith(statement) {
  const bundle = fs.readFileSync(join(ROOT, COMPILER_BUNDLE), 'utf8');
  return {
    'node_modules/@angular/compiler/package.json': '{ "version": "22.99.0" }',
    [COMPILER_BUNDLE]: bundle.replace(/^ +registerContext\(/m, (call) => `  ${statement}\n${call}`),
  };
}

test('the installed version decides the instructions and the defaults', () => {
  const output = compileAs('oldest', '20.0.0', '<p>{{ a?.b }}</p>').readOutput();
  for (const expected of ['ɵɵelementStart(', 'ctx.a == null ? null : ctx.a.b', 'var(--b)']) {
    assert.ok(output.includes(expected), output);
  }
});

test('syntax of a later release is an error that names the release', () => {
  const { printed } = compileAs('later-syntax', '21.1.0', '{{ f(a => a) }}');
  assert.match(
    printed,
    /a\.ts:2:25 - error NG5002: An arrow function needs Angular 21\.2\.0, and 21\.1\.0 is installed/,
  );
});

test('other major versions are rejected', () => {
  for (const version of ['19.2.0', '23.0.0']) {
    const { exitCode, printed } = compileAs('other-major', version, '');
    assert.equal(exitCode, 1);
    assert.match(printed, /supports Angular 20 to 22/);
  }
});

test('a newer release compiles with a notice, its own security schema and its own version stamp', () => {
  const files = createCompilerWith(`registerContext(SecurityContext.URL, undefined, [['video', ['poster']]]);`);
  const template = '<video [poster]="a"></video><a [href]="b"></a>';
  const full = compileAs('newer', '22.99.0', template, { files });
  assert.equal(full.exitCode, 0);
  assert.match(
    full.printed,
    /^ngc: Angular 22\.99\.0 is newer than this compiler\. It is compiled as 22\.\d+\.\d+, .*\n$/,
  );
  assert.match(full.readOutput(), /"poster", ctx\.a, i0\.ɵɵsanitizeUrl\)/);
  assert.match(full.readOutput(), /"href", ctx\.b, i0\.ɵɵsanitizeUrl\)/);

  const angularCompilerOptions = { compilationMode: 'partial' };
  const partial = compileAs('newer-partial', '22.99.0', template, { files, angularCompilerOptions });
  assert.match(partial.readOutput(), /version: "22\.99\.0"/);
  assert.equal(ngc(partial.directory, 'link', 'out', '--outDir', 'linked').exitCode, 0);
  assert.match(partial.readOutput('linked/a.js'), /"poster", ctx\.a, i0\.ɵɵsanitizeUrl\)/);
});

test('a newer patch of an earlier major compiles as the last known patch of that major', () => {
  const { exitCode, printed, readOutput } = compileAs('newer-patch', '20.3.999', '{{ a?.b }}');
  assert.equal(exitCode, 0);
  assert.match(printed, /It is compiled as 20\.3\.\d\d,/);
  assert.ok(readOutput().includes('ctx.a == null ? null : ctx.a.b'));
});

test('a newer release whose security schema cannot be read is an error', () => {
  const files = createCompilerWith('registerMoreContexts();');
  const { exitCode, printed, directory } = compileAs('unreadable-schema', '22.99.0', '', { files });
  assert.equal(exitCode, 1);
  assert.match(printed, /error TS5023: .* cannot be read: 'registerMoreContexts\(\)' is not supported/);
  assert.ok(!fs.existsSync(join(directory, 'out')));
});

test("with TypeScript 5 installed, a tsconfig has that version's defaults", () => {
  const compile = (version) => {
    const directory = createEmptyDirectory(`versions/typescript-${version}`);
    writeFiles(directory, {
      'node_modules/typescript/package.json': JSON.stringify({ version }),
      'node_modules/@types/clock/index.d.ts': 'declare const NOW: number;',
      'node_modules/callable/package.json': '{}',
      'node_modules/callable/index.d.ts': 'declare function f(): void; declare namespace f {} export = f;',
      'tsconfig.json': JSON.stringify({
        compilerOptions: {
          target: 'ES2022',
          module: 'ES2022',
          moduleResolution: 'node',
          baseUrl: 'src',
          declaration: true,
          outDir: 'out',
          typeRoots: ['node_modules/@types'],
        },
        files: ['src/app/a.ts'],
      }),
      'src/app/a.ts': `import './a.css'; import * as callable from 'callable'; import { b } from 'b';
        export function untyped(value) { callable(); return value + NOW + b; }`,
      'src/b.ts': 'export const b: number = null;',
    });
    return { ...ngc(directory), outputs: fs.globSync('out/**/*.*', { cwd: directory }).sort() };
  };
  assert.deepEqual(compile('5.9.3'), {
    exitCode: 0,
    printed: '',
    outputs: ['out/app/a.d.ts', 'out/app/a.js', 'out/b.d.ts', 'out/b.js'],
  });
  assert.match(compile('6.0.3').printed, /TS5011/);
});
