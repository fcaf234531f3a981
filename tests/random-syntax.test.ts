// Generated templates, valid or not: we must reject those that ngc rejects, and compile the others as it does.
// NGC_TEST_SEED=41 runs that seed alone. Inputs stay in `target/tests/random-syntax/`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseSync } from 'oxc-parser';
import { outputDifferences } from './support/compare.ts';
import { findOfficialSyntaxErrors, officialCompile } from './support/official.ts';
import { createChainTemplate } from './support/random/chains.ts';
import { createMarkupTemplate } from './support/random/markup.ts';
import { Random } from './support/random/random.ts';
import { installRelease, SLOW_TEST_RELEASES } from './support/releases.ts';
import { createEmptyDirectory, IS_FULL, ngc, writeFiles } from './support/workspace.ts';

const TEMPLATE_COUNT = 300;
const SEEDS = process.env.NGC_TEST_SEED?.split(',').map(Number) ?? (IS_FULL ? [0, 1, 2, 3] : [0, 1]);
const GENERATORS = { chains: createChainTemplate, markup: createMarkupTemplate };

/** `templates` maps the name of each component's files to its template. */
function writeProject(path, templates, seed) {
  const files = {
    'tsconfig.json': JSON.stringify({
      compilerOptions: { target: 'ES2022', module: 'preserve', experimentalDecorators: true, types: [], outDir: 'out' },
      angularCompilerOptions: { legacyOptionalChaining: seed % 2 === 1, supportTestBed: false },
    }),
  };
  for (const [name, template] of templates) {
    files[`${name}.html`] = template;
    files[`${name}.ts`] = `import { Component } from '@angular/core';
      @Component({ standalone: false, templateUrl: './${name}.html' }) export class C {}`;
  }
  const directory = createEmptyDirectory(path);
  writeFiles(directory, files);
  return { directory, files };
}

const findRejected = (printed) =>
  new Set([...printed.matchAll(/^(c\d+)\.html:\d+:\d+ - error/gm)].map(([, name]) => name));

async function compareTemplates(path, createTemplate, seed) {
  const random = new Random(seed);
  const templates = new Map(
    Array.from({ length: TEMPLATE_COUNT }, (_, index) => [`c${index}`, createTemplate(random)]),
  );
  const describe = (names) => [...names].map((name) => `${name}: ${templates.get(name)}`);
  const without = (names) => [...templates].filter(([name]) => !names.has(name));

  // Neither compiler writes outputs beside an error, so each round leaves out what an earlier one rejected.
  const all = writeProject(`${path}/all`, templates, seed);
  const officialErrors = await findOfficialSyntaxErrors(all.directory, templates);
  const parsed = writeProject(`${path}/parsed`, without(officialErrors), seed);
  const { outputs, printed } = await officialCompile(parsed.directory, parsed.files, { checkTypes: false });
  assert.equal(printed, '');
  // ngc assigns to an optional chain, which is not JavaScript.
  const isUnparsable = (name) => parseSync('a.js', outputs[`out/${name}.js`] ?? '').errors.length > 0;
  const invalid = officialErrors.union(new Set([...templates.keys()].filter(isUnparsable)));
  assert.ok(invalid.size < TEMPLATE_COUNT / 2, `${invalid.size} templates are invalid`);

  const ourErrors = findRejected(ngc(all.directory, '--noCheck').printed + ngc(parsed.directory, '--noCheck').printed);
  assert.deepEqual(describe(ourErrors.difference(invalid)), [], 'rejected, though they are valid');
  assert.deepEqual(describe(invalid.difference(ourErrors)), [], 'accepted, though they are invalid');

  const valid = writeProject(`${path}/valid`, without(invalid), seed);
  assert.deepEqual(ngc(valid.directory, '--noCheck'), { exitCode: 0, printed: '' });
  const expected = Object.fromEntries(without(invalid).map(([name]) => [`out/${name}.js`, outputs[`out/${name}.js`]]));
  const differences = outputDifferences(expected, valid.directory);
  assert.deepEqual(
    differences.map((difference) => difference.replace(/c\d+/, (name) => describe([name]))),
    [],
  );
}

for (const release of SLOW_TEST_RELEASES) {
  for (const [kind, createTemplate] of Object.entries(GENERATORS)) {
    // The ngc of Angular 20 can drop the parentheses of `((a?.b)) ?? c`, which changes its value.
    if (kind === 'chains' && release?.startsWith('20.')) continue;
    for (const seed of SEEDS) {
      test(`${TEMPLATE_COUNT} templates of ${kind}, seed ${seed}${release ? `, Angular ${release}` : ''}`, () =>
        compareTemplates(`${installRelease(release)}/random-syntax/${kind}-${seed}`, createTemplate, seed));
    }
  }
}
