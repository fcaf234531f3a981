// Packages that export TypeScript sources, as those of a workspace do. They are analyzed and checked, but not emitted.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMPILER_OPTIONS } from './support/application.ts';
import { diagnosticDifferences, outputDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { createEmptyDirectory, ngc, writeFiles } from './support/workspace.ts';

function createProject(name, packageDirectory, badgeTemplate) {
  const compilerOptions = { ...COMPILER_OPTIONS, declaration: true, rootDir: 'src', outDir: 'out' };
  const files = {
    'tsconfig.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'src/main.ts': `import { Component } from '@angular/core';
      import { Badge, PriceModule } from '@shop/ui';
      @Component({ imports: [Badge, PriceModule], template: '<ui-badge label="new" /> {{ 1 | price }}' })
      export class App {}`,
    [`${packageDirectory}/package.json`]: '{ "name": "@shop/ui", "type": "module", "exports": "./index.ts" }',
    [`${packageDirectory}/index.ts`]: "export * from './badge'; export * from './price';",
    [`${packageDirectory}/badge.ts`]: `import { Component, input } from '@angular/core';
      @Component({ selector: 'ui-badge', template: '${badgeTemplate}' }) export class Badge { label = input(''); }`,
    [`${packageDirectory}/price.ts`]: `import { NgModule, Pipe } from '@angular/core';
      @Pipe({ name: 'price', standalone: false }) export class Price { transform(value: number) { return value; } }
      @NgModule({ declarations: [Price], exports: [Price] }) export class PriceModule {}`,
  };
  const directory = createEmptyDirectory(`source-packages/${name}`);
  writeFiles(directory, files);
  if (!packageDirectory.startsWith('node_modules')) {
    fs.mkdirSync(join(directory, 'node_modules/@shop'), { recursive: true });
    fs.symlinkSync(join(directory, packageDirectory), join(directory, 'node_modules/@shop/ui'), 'junction');
  }
  return { directory, files };
}

for (const [layout, packageDirectory] of [
  ['linked', 'packages/ui'],
  ['installed', 'node_modules/@shop/ui'],
]) {
  for (const [outcome, badgeTemplate, expectedExitCode] of [
    ['valid', '{{ label() }}', 0],
    ['invalid', '{{ missing }}', 1],
  ]) {
    test(`matches the official compiler (${layout} package, ${outcome} template)`, async () => {
      const { directory, files } = createProject(`${layout}-${outcome}`, packageDirectory, badgeTemplate);
      const expected = await officialCompile(directory, files);
      assert.equal(expected.exitCode, expectedExitCode, expected.printed);
      const actual = ngc(directory, '-p', 'tsconfig.json');
      assert.deepEqual(
        [...diagnosticDifferences(expected, actual), ...outputDifferences(expected.outputs, directory)],
        [],
      );
      assert.deepEqual(fs.globSync('*.{js,d.ts}', { cwd: join(directory, packageDirectory) }), []);
    });
  }
}

test('emits a file of a package once the project imports it by a relative path', () => {
  const { directory } = createProject('incremental', 'packages/ui', '{{ label() }}');
  const build = () => assert.equal(ngc(directory, '--incremental', '--rootDir', '.').printed, '');
  const outputPath = join(directory, 'out/packages/ui/badge.js');
  build();
  assert.ok(!fs.existsSync(outputPath));
  writeFiles(directory, { 'src/direct.ts': "export { Badge } from '../packages/ui/badge';" });
  build();
  assert.match(fs.readFileSync(outputPath, 'utf8'), /defineComponent/);
});
