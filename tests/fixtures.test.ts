// Each directory of `fixtures/` is a small project. We must report what official ngc reports, and write the same program.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { diagnosticDifferences, outputDifferences } from './support/compare.ts';
import { fixtureFiles, fixtureNames } from './support/fixtures.ts';
import { officialCompile } from './support/official.ts';
import { createEmptyDirectory, ngc, writeFiles } from './support/workspace.ts';

for (const name of fixtureNames) {
  test(name, async () => {
    const files = fixtureFiles(name);
    const directory = createEmptyDirectory(`fixtures/${name}`);
    writeFiles(directory, files);
    const want = await officialCompile(directory, files);
    // A `release-…` fixture is valid in some releases only.
    const isNamedCorrectly = name.startsWith('error-')
      ? want.printed
      : !name.startsWith('emit-') || want.exitCode === 0;
    assert.ok(isNamedCorrectly, `misnamed fixture\n${want.printed}`);

    const got = ngc(directory, '-p', 'tsconfig.json');
    const differences = [...diagnosticDifferences(want, got), ...outputDifferences(want.outputs, directory)];
    assert.equal(differences.join('\n\n'), '');
  });
}
