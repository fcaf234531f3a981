// Components made up from a seed must compile to the same program as with official ngc.
// NGC_TEST_SEED=41 runs that seed alone. Inputs stay in `target/tests/random/`, with the official output in `want/`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outputDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { Random } from './support/random/random.ts';
import { randomStyles } from './support/random/styles.ts';
import { randomHost, randomTemplate } from './support/random/template.ts';
import { createEmptyDirectory, IS_FULL, ngc, writeFiles } from './support/workspace.ts';

const COMPONENTS = 250;
const seeds =
  process.env.NGC_TEST_SEED?.split(',').map(Number) ?? Array.from({ length: IS_FULL ? 20 : 2 }, (_, seed) => seed);

function project(seed) {
  const random = new Random(seed);
  const tsconfig = {
    compilerOptions: { target: 'ES2022', module: 'preserve', experimentalDecorators: true, types: [], outDir: 'out' },
    angularCompilerOptions: {
      legacyOptionalChaining: seed % 2 === 1,
      enableI18nLegacyMessageIdFormat: seed % 3 === 0,
      enableTemplateSourceLocations: seed % 5 === 4,
      supportTestBed: false,
    },
  };
  const files = { 'tsconfig.json': JSON.stringify(tsconfig) };
  for (let index = 0; index < COMPONENTS; index++) {
    files[`c${index}.html`] = randomTemplate(random);
    files[`c${index}.ts`] = `import { Component } from '@angular/core';
      @Component({
        selector: '${random.pick(['x-a', 'a[b]', '[c]:not(.d), iframe'])}',
        standalone: ${random.chance(0.4)},
        templateUrl: './c${index}.html',
        host: ${JSON.stringify(randomHost(random))},
        styles: ${JSON.stringify(randomStyles(random))},
      })
      export class C {}`;
  }
  return files;
}

for (const seed of seeds) {
  test(`${COMPONENTS} random components, seed ${seed}`, async () => {
    const files = project(seed);
    const directory = createEmptyDirectory(`random/${seed}`);
    writeFiles(directory, files);
    const want = await officialCompile(directory, files, { checkTypes: false });
    assert.equal(want.exitCode, 0, want.printed);
    assert.equal(Object.keys(want.outputs).length, COMPONENTS);
    writeFiles(`${directory}/want`, want.outputs);

    const got = ngc(directory, '-p', 'tsconfig.json', '--noCheck');
    assert.equal(got.exitCode, 0, got.printed);
    assert.equal(outputDifferences(want.outputs, directory).join('\n\n'), '');
  });
}
