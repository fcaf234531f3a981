// Our type-check blocks leave out much that ngc's have. On templates made up from a seed, the errors must agree.
// NGC_TEST_SEED=41 runs that seed alone. Inputs stay in `target/tests/random-errors/`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { diagnosticDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { Random } from './support/random/random.ts';
import { DECLARATIONS, randomHandler, randomTypedTemplate, randomValue } from './support/random/typed.ts';
import { createEmptyDirectory, IS_FULL, ngc, writeFiles } from './support/workspace.ts';

const COMPONENTS = 60;
const FLAGS = [
  'AttributeTypes',
  'DomEventTypes',
  'DomLocalRefTypes',
  'InputTypes',
  'LiteralTypes',
  'NullInputTypes',
  'OutputEventTypes',
  'SafeNavigationTypes',
  'Templates',
];
const seeds =
  process.env.NGC_TEST_SEED?.split(',').map(Number) ?? Array.from({ length: IS_FULL ? 12 : 2 }, (_, seed) => seed);

/** The only differences that pass. Each is in a template that both compilers reject. */
const ACCEPTED_KINDS = {
  'ngc repeats the error of a constant condition at each listener and alias under it': ({ side, code }) =>
    side === 'missing' && ['TS2872', 'TS2873', 'TS7034'].includes(code),
  'ngc reports an error in one use of a template reference at another use': (difference, { differences }) =>
    difference.reference &&
    differences.some(
      ({ side, file, code, reference }) =>
        side !== difference.side &&
        file === difference.file &&
        code === difference.code &&
        reference === difference.reference,
    ),
  'ngc drops the second error of an invalid key in an optional chain': ({ side, file, line, code }, { expected }) =>
    side === 'surplus' && code === 'TS7053' && new RegExp(`^${file}:${line}:\\d+ - error TS2538`, 'm').test(expected),
  'TypeScript 7 narrows to never in a case that cannot match': ({ side, file, position }, { expected, actual }) =>
    side === 'surplus' &&
    new RegExp(`^${position} - error TS2339: .* type 'never'`, 'm').test(actual) &&
    new RegExp(`^${file}:\\S+ - error TS2678`, 'm').test(expected),
};

function parseDifference(text, files) {
  const [, side, position, file, line, column, code] =
    /^(\w+) ((\S+):(\d+):(\d+)) \w+ (\S+)$/.exec(text) ?? assert.fail(text);
  const [identifier] = /^\w*/.exec(files[file].split('\n')[line - 1].slice(column - 1));
  const reference = files[file].includes(`#${identifier}=`) ? identifier : undefined;
  return { text, side, position, file, line, code, reference };
}

function createProject(seed) {
  const random = new Random(seed);
  const flags = seed % 2 ? FLAGS.map((flag) => [`strict${flag}`, random.chance(0.6)]) : [];
  const tsconfig = {
    compilerOptions: { module: 'preserve', experimentalDecorators: true, skipLibCheck: true, outDir: 'out' },
    angularCompilerOptions: Object.fromEntries(flags),
  };
  const files = { 'tsconfig.json': JSON.stringify(tsconfig), 'parts.ts': DECLARATIONS };
  for (let index = 0; index < COMPONENTS; index++) {
    files[`c${index}.html`] = randomTypedTemplate(random);
    files[`c${index}.ts`] = `import { CommonModule } from '@angular/common';
      import { Component } from '@angular/core';
      import { First, Generic, Given, Plain, State } from './parts';
      @Component({
        imports: [CommonModule, First, Generic, Given, Plain],
        templateUrl: './c${index}.html',
        host: { '[id]': "${randomValue(random, 'host')}", '(click)': "${randomHandler(random)}" },
      })
      export class C extends State {}`;
  }
  return files;
}

for (const seed of seeds) {
  test(`the errors of ${COMPONENTS} random components, seed ${seed}`, async () => {
    const files = createProject(seed);
    const directory = createEmptyDirectory(`random-errors/${seed}`);
    writeFiles(directory, files);
    const expected = await officialCompile(directory, files);
    writeFiles(directory, { 'expected.txt': expected.printed });
    assert.ok(!expected.stoppedEarly && expected.exitCode === 1, expected.printed);
    const actual = ngc(directory);
    const differences = diagnosticDifferences(expected, actual).map((line) => parseDifference(line, files));
    const context = { differences, expected: expected.printed, actual: actual.printed };
    const isAccepted = (difference) => Object.values(ACCEPTED_KINDS).some((matches) => matches(difference, context));
    assert.equal(differences.flatMap((difference) => (isAccepted(difference) ? [] : difference.text)).join('\n'), '');
  });
}
