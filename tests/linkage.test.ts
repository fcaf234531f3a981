// The check that every end-to-end test applies to our outputs must itself find what it looks for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findLinkageErrors } from './support/linkage.ts';
import { createEmptyDirectory, writeFiles } from './support/workspace.ts';

test('syntax errors and missing exports are found, also behind `export *`', () => {
  const directory = createEmptyDirectory('linkage');
  writeFiles(directory, {
    'broken.js': 'class Aextends B {}',
    'library.js': 'export const present = 1; export default 2;',
    'barrel/index.js': "export * from '../library.js';",
    'main.js': `import byDefault, { present, absent } from './barrel';
      import { anything } from 'package';
      export { default, missing } from './library';`,
  });
  assert.deepEqual(
    findLinkageErrors(directory, new Map())
      .map((error) => error.split(':')[0])
      .sort(),
    [
      'broken.js does not parse',
      "main.js imports 'absent', which './barrel' does not export",
      "main.js imports 'default', which './barrel' does not export",
      "main.js imports 'missing', which './library' does not export",
    ],
  );
});
