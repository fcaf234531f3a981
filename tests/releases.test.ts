// With another Angular release installed, each fixture must give the output and the errors of that release's ngc.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { diagnosticDifferences, outputDifferences } from './support/compare.ts';
import { fixtureFiles, fixtureNames } from './support/fixtures.ts';
import { officialCompile } from './support/official.ts';
import { compareVersions, installRelease, OTHER_RELEASES } from './support/releases.ts';
import { createEmptyDirectory, ngc, writeFiles } from './support/workspace.ts';

/**
 * The first release that has all the syntax and APIs of each fixture. An earlier ngc also reports errors in what it
 * could not parse, and 20.0 repeats a syntax error at each later expression, so there only the exit codes are compared.
 * That holds for every `emit-…` fixture that it rejects.
 */
const MINIMUM_RELEASES = {
  'error-check-control-flow': '22.2.0',
  'error-check-directives': '21.0.0',
  'error-check-expressions': '22.3.0',
  'error-check-signal-forms': '21.0.9',
  'error-check-warnings': '22.0.0',
  'error-control-flow-syntax': '20.3.5',
  'error-defer-and-boundary-syntax': '22.2.0',
  'error-deferred-imports-lists': '22.2.0',
  'error-deferred-imports-used-eagerly': '22.2.0',
  'error-expression-syntax': '20.1.0',
  'error-foreign-components': '22.1.0',
  'error-stage-mixed-components': '20.1.0',
  'error-type-events-and-expressions': '22.3.0',
  'error-type-narrowing-blocks': '21.2.0',
  'error-warn-uninvoked': '21.2.0',
};

/** Valid projects that an earlier ngc or TypeScript may reject or crash on, with what it prints. We compile them. */
const OFFICIAL_FAILURES = {
  'emit-commonjs-es2020': /TS5095/,
  'emit-i18n-id-options': /TS500/,
  'emit-node10-resolution': /TS5103/,
  'emit-unusual-declarations': /Input transform function could not be referenced/,
};

/** Fixtures for which ngc generates a broken program before the given release. Only the diagnostics are compared. */
const OFFICIAL_MISCOMPILATIONS = {
  // It defines the field, which erases the inherited value.
  'emit-declared-fields': '22.0.0',
  // It declares two parameters of one name, which is a syntax error.
  'emit-defer-equal-class-names': '22.2.0',
};

/** Invalid projects that an earlier ngc may accept, with the syntax error that it then writes. We reject them. */
const OFFICIAL_INVALID_OUTPUTS = { 'error-assignment-to-optional-chain': 'ctx.a?.b.c = 1' };

/** From 22.0 to 22.2, NG8107 is at another link in some nested chains, and sees narrowing in the arguments of a call. */
const NESTED_CHAIN_WARNINGS = {
  'emit-safe-navigation': 'missing main.ts:14:27 warning NG8107',
  'release-type-based-warnings': 'surplus page.html:3:40 warning NG8107',
};

const isBefore = (release, firstRelease = release) => compareVersions(release, firstRelease) < 0;

/** Rewrites what an earlier ngc prints incorrectly. */
const normalizeDiagnostics = (printed) =>
  printed
    // Before 22.1.3, two codes are lost.
    .replace(/TS-99(?=: (?:Input|Output) declared in)/g, 'NG8024')
    .replaceAll('TS-99:', 'NG998005:')
    // Before 22.1, this error is in a generated file. We report it at the import of the fixture's library.
    .replace(/^(\w+)\.ngtypecheck\.ts:1:1(?= - error NG3004)/gm, '$1.ts:2:1');

for (const release of OTHER_RELEASES) {
  describe(`Angular ${release}`, () => {
    let releaseDirectory;
    before(() => (releaseDirectory = installRelease(release)));

    for (const name of fixtureNames) {
      test(name, async () => {
        const files = fixtureFiles(name);
        const directory = createEmptyDirectory(`${releaseDirectory}/${name}`);
        writeFiles(directory, files);
        const expected = await officialCompile(directory, files);
        const actual = ngc(directory, '-p', 'tsconfig.json');

        if (OFFICIAL_FAILURES[name]?.test(expected.printed)) {
          assert.deepEqual(actual, { exitCode: 0, printed: '' });
          return;
        }
        if (
          name in OFFICIAL_INVALID_OUTPUTS &&
          expected.outputs['out/main.js']?.includes(OFFICIAL_INVALID_OUTPUTS[name])
        ) {
          assert.equal(actual.exitCode, 1);
          return;
        }
        if (expected.exitCode !== 0 && (isBefore(release, MINIMUM_RELEASES[name]) || name.startsWith('emit-'))) {
          assert.equal(actual.exitCode, 1, `ngc rejects the fixture:\n${expected.printed}`);
          return;
        }
        const differences = [
          ...diagnosticDifferences({ ...expected, printed: normalizeDiagnostics(expected.printed) }, actual),
          ...(isBefore(release, OFFICIAL_MISCOMPILATIONS[name]) ? [] : outputDifferences(expected.outputs, directory)),
        ].filter((difference) => isBefore(release, '22.0.0') || difference !== NESTED_CHAIN_WARNINGS[name]);
        assert.equal(differences.join('\n\n'), '');
      });
    }
  });
}
