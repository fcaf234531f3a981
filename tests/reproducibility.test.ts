// The same sources give the same bytes, wherever and however they are built or saved.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { NGC } from '../examples/application.ts';
import { fixtureFiles, fixtureNames } from './support/fixtures.ts';
import { createEmptyDirectory, ngc, readFiles, ROOT, writeFiles } from './support/workspace.ts';

const texts = (directory) =>
  Object.fromEntries(Object.entries(readFiles(directory)).map(([path, bytes]) => [path, bytes.toString().trimEnd()]));

function build(directory, { cwd, threads, flags }) {
  const env = { ...process.env, NGC_RAW_STYLES: 'true', RAYON_NUM_THREADS: threads };
  execFileSync(NGC, ['-p', directory, ...flags], { cwd, env, stdio: 'pipe' });
  return texts(join(directory, 'out'));
}

function assertReproducible(name, files, flags) {
  const root = createEmptyDirectory(`reproducibility/${name}`);
  const [here, there] = [join(root, 'here/project'), join(root, 'ein größerer Ordner/copy')];
  for (const directory of [here, there]) writeFiles(directory, files);
  const first = build(here, { cwd: here, threads: 1, flags });
  assert.ok(Object.keys(first).length > 0);
  assert.deepEqual(build(there, { cwd: ROOT, threads: 7, flags }), first);
}

test('outputs depend on no path, working directory or thread count', () => {
  for (const name of fixtureNames.filter((name) => name.startsWith('emit-'))) {
    assertReproducible(name, fixtureFiles(name), ['--noCheck', '--sourceMap', '--declaration', 'false']);
  }
});

const EXAMPLE = Object.entries(texts(join(ROOT, 'examples/reading-list'))).filter(
  ([path]) => !/^(out|node_modules)\b/.test(path),
);

test('nor do typings and their maps', () =>
  assertReproducible('typings', Object.fromEntries(EXAMPLE), ['--declaration', '--declarationMap']));

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const SAVINGS = {
  'a byte order mark': (text) => `\ufeff${text}`,
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'no last line break': (text, path) => (/\.(html|css)$/.test(path) ? text : text.trimEnd()),
};

function buildSaved(name, save) {
  const directory = createEmptyDirectory(`reproducibility/saved/${name}`);
  writeFiles(directory, Object.fromEntries(EXAMPLE.map(([path, text]) => [path, save(text, path)])));
  assert.deepEqual(ngc(directory, '--declaration', '--sourceMap', 'false'), { exitCode: 0, printed: '' });
  return texts(join(directory, 'out'));
}

let clean;
const cleanOutput = () => (clean ??= buildSaved('clean', (text) => text));

for (const [name, save] of Object.entries(SAVINGS)) {
  test(`files saved with ${name} give the same output`, () => assert.deepEqual(buildSaved(name, save), cleanOutput()));
}

test('a Latin-1 byte or a NUL in a comment stops nothing', () => {
  const comments = { ts: '// caf\xe9 \0\n', html: '<!-- caf\xe9 \0 -->', css: '/* caf\xe9 \0 */' };
  const save = (text, path) =>
    Buffer.concat([Buffer.from(text), Buffer.from(comments[path.split('.').at(-1)] ?? '', 'latin1')]);
  assert.deepEqual(Object.keys(buildSaved('stray', save)), Object.keys(cleanOutput()));
});

test('a project that is reached through a link gives the same output', () => {
  const root = createEmptyDirectory('reproducibility/linked');
  writeFiles(join(root, 'real'), Object.fromEntries(EXAMPLE));
  fs.symlinkSync('real', join(root, 'link'));
  assert.deepEqual(
    build(join(root, 'link'), { cwd: root, threads: 2, flags: ['--declaration', '--sourceMap', 'false'] }),
    cleanOutput(),
  );
});
