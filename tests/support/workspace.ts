// Directories for tests to work in, and the compiler under test.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { NGC, ROOT } from '../../examples/application.ts';
import { findLinkageErrors, listScripts } from './linkage.ts';

export { ROOT };
export const IS_FULL = process.env.NGC_TEST_FULL === 'true';

/** An empty directory from which the checkout's `node_modules` resolves. It stays after the test, for inspection. */
export function createEmptyDirectory(name) {
  const directory = join(ROOT, 'target/tests', name);
  fs.rmSync(directory, { recursive: true, force: true });
  fs.mkdirSync(directory, { recursive: true });
  return directory;
}

export function writeFiles(directory, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(directory, path)), { recursive: true });
    fs.writeFileSync(join(directory, path), content);
  }
}

export function readFiles(directory) {
  const entries = fs.readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(directory, path), fs.readFileSync(path)]));
}

/** Runs the compiler. If it succeeds, the JavaScript that it has written must parse and link. */
export function ngc(directory, ...args) {
  const outputDirectory = resolve(directory, args.includes('--outDir') ? args[args.indexOf('--outDir') + 1] : '.');
  const earlierScripts = listScripts(outputDirectory);
  const env = { ...process.env, NGC_RAW_STYLES: 'true' };
  const { status, signal, error, stdout, stderr } = spawnSync(NGC, args, {
    cwd: directory,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  if (status === 0) assert.deepEqual(findLinkageErrors(outputDirectory, earlierScripts), []);
  return { exitCode: status ?? signal, printed: stripVTControlCharacters(stdout + stderr) };
}
