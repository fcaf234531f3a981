// The program in `lowering/` must print the same, whether we or official ngc compiled it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { officialCompile } from './support/official.ts';
import { createEmptyDirectory, ngc, readFiles, writeFiles } from './support/workspace.ts';

const LEGACY = { experimentalDecorators: true };
const VARIANTS = {
  'standard decorators': {},
  'standard decorators and assigned fields': { useDefineForClassFields: false },
  'legacy decorators': LEGACY,
  'legacy decorators and assigned fields': { ...LEGACY, useDefineForClassFields: false },
  'isolated modules': { ...LEGACY, verbatimModuleSyntax: true, removeComments: true },
  'inline helpers': { ...LEGACY, importHelpers: false, emitDecoratorMetadata: true },
  'CommonJS for ES2017': { ...LEGACY, module: 'commonjs', target: 'es2017' },
};

function printed(directory, script) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [script], { cwd: directory, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return stdout;
}

for (const [name, options] of Object.entries(VARIANTS)) {
  test(`lowered code runs as ngc's does with ${name}`, async () => {
    const defaults = { target: 'es2022', module: 'es2022', importHelpers: true, skipLibCheck: true, outDir: 'out' };
    const files = {
      ...readFiles(join(import.meta.dirname, 'lowering')),
      'tsconfig.json': JSON.stringify({ compilerOptions: { ...defaults, ...options } }),
      'package.json': JSON.stringify({ type: options.module ?? 'module' }),
    };
    const directory = createEmptyDirectory(`lowering/${name}`);
    writeFiles(directory, files);
    const want = await officialCompile(directory, files);
    assert.equal(want.printed, '');
    writeFiles(join(directory, 'official'), want.outputs);

    assert.deepEqual(ngc(directory, '-p', '.', '--noCheck'), { exitCode: 0, printed: '' });
    assert.equal(printed(directory, 'out/main.js'), printed(directory, 'official/out/main.js'));
  });
}

function compileSource(name, source, compilerOptions) {
  const directory = createEmptyDirectory(`lowering/${name}`);
  const defaults = { target: 'es2022', module: 'preserve', skipLibCheck: true, types: [], outDir: 'out' };
  writeFiles(directory, {
    'main.ts': source,
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...defaults, ...compilerOptions }, files: ['main.ts'] }),
  });
  return { directory, ...ngc(directory, '-p', '.', '--noCheck') };
}

test('a lone surrogate in metadata is an error at its position', () => {
  const classes = [
    String.raw`@Component({ template: '\ud800' }) class A {}`,
    String.raw`@Component({ template: '', styles: ['a { content: "\ud800" }'] }) class A {}`,
    String.raw`@Component({ template: '', selector: '\ud800' }) class A {}`,
    String.raw`@Component({ template: '', host: { '\ud800': 'a' } }) class A {}`,
    String.raw`@Component({ template: '' }) class A { @Input('\ud800') a = 1 }`,
    String.raw`@Component({ template: '' }) class A { @Input() '\ud800' = 1 }`,
  ];
  for (const declaration of classes) {
    const source = `import { Component, Input } from '@angular/core';\n${declaration}`;
    const { exitCode, printed } = compileSource('surrogates', source, LEGACY);
    assert.equal(exitCode, 1, declaration);
    assert.match(printed, /^main\.ts:2:\d+ - error NG1010: [^]*lone surrogate/, declaration);
  }
});
