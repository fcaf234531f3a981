// Stylesheets that are bundled together come out as they do alone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { bundleTogether, gathering, notingOneOffs } from '../npm/src/cli/stylesheets.ts';
import { createEmptyDirectory, writeFiles } from './support/workspace.ts';

const FILES = {
  'shared.css': '.logo { background: url(logo.png) }',
  'logo.png': 'an image',
  'other.png': 'another',
  'one/one.css': '@import "../shared.css"; a { color: red }',
  'two/two.css': '@import "../shared.css"; b { background: url(../other.png) }',
  'plain/index.css': 'i { color: blue }',
  'again/index.css': 'u { color: green }',
  'odd.css': 'p { colr: red }',
  'broken.css': '@import "missing.css";',
};

const directory = createEmptyDirectory('stylesheets');
writeFiles(directory, FILES);

const optionsFor = (entry, others = {}) => ({
  entryPoints: [join(directory, entry)],
  absWorkingDir: directory,
  outdir: directory,
  entryNames: '[name]',
  assetNames: 'media/[name]-[hash]',
  loader: { '.png': 'file' },
  logLevel: 'silent',
  bundle: true,
  metafile: true,
  write: false,
  ...others,
});

const essence = ({ outputFiles, metafile }) => ({
  metafile,
  files: Object.fromEntries(outputFiles.map(({ path, text }) => [path, text])),
});

/** The results, and how many times esbuild ran. */
async function together(entries, others, incremental = false) {
  let runs = 0;
  const tool = { incremental, bundle: notingOneOffs(gathering((options) => (runs++, build(options)))) };
  const results = await bundleTogether(() =>
    Promise.allSettled(entries.map(async (entry) => tool.bundle(optionsFor(await entry, others)))),
  );
  return { results, runs };
}

for (const others of [{}, { sourcemap: true }, { minify: true, loader: { '.png': 'dataurl' } }]) {
  test(`each gets its own outputs and inputs, with ${JSON.stringify(others)}`, async () => {
    const entries = ['one/one.css', 'two/two.css', 'plain/index.css', 'again/index.css'];
    const { results, runs } = await together(entries, others);
    const alone = await Promise.all(entries.map((entry) => build(optionsFor(entry, others))));
    assert.deepEqual(
      results.map(({ value }) => essence(value)),
      alone.map(essence),
    );
    assert.equal(runs, 2);
  });
}

test('in watch mode each is built alone', async () => {
  assert.equal((await together(['one/one.css', 'two/two.css'], {}, true)).runs, 2);
});

test('a warning is given once', async () => {
  const { results } = await together(['one/one.css', 'odd.css', 'two/two.css']);
  assert.deepEqual(
    results.flatMap(({ value }) => value.warnings.map(({ location }) => location.file)),
    ['odd.css'],
  );
});

test('an error fails its own stylesheet alone', async () => {
  const { results } = await together(['one/one.css', 'broken.css']);
  assert.deepEqual(
    results.map(({ status }) => status),
    ['fulfilled', 'rejected'],
  );
  assert.match(results[1].reason.errors[0].text, /missing\.css/);
});

test('a stylesheet behind a link', { skip: process.platform === 'win32' }, async () => {
  fs.symlinkSync('two/two.css', join(directory, 'linked.css'));
  const { results } = await together(['one/one.css', 'linked.css']);
  assert.deepEqual(essence(results[1].value), essence(await build(optionsFor('linked.css'))));
});

test("two projects' stylesheets keep their own options", async () => {
  const entries = ['plain/index.css', 'odd.css'];
  const [first, second] = await Promise.all([
    together(entries, { minify: true }),
    together(entries, { banner: { css: '/* 2 */' } }),
  ]);
  assert.equal(first.results[0].value.outputFiles[0].text, 'i{color:#00f}\n');
  assert.match(second.results[0].value.outputFiles[0].text, /^\/\* 2 \*\//);
  assert.deepEqual([first.runs, second.runs], [1, 1]);
});
