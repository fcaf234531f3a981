// Small applications around libraries, for tests that end in the browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { bundle, linkAngular, serve } from '../../examples/application.ts';
import { launchBrowser, openPage } from './browser.ts';
import { officialCompile } from './official.ts';
import { ngc, writeFiles } from './workspace.ts';

export const COMPILER_OPTIONS = {
  strict: true,
  target: 'ES2022',
  module: 'preserve',
  experimentalDecorators: true,
  skipLibCheck: true,
  types: [],
  outDir: 'out',
};

/** Each compiles and checks the project in a directory. */
export const COMPILERS = {
  'our ngc'(directory) {
    const { exitCode, printed } = ngc(directory);
    assert.equal(exitCode, 0, printed);
  },
  async 'official ngc'(directory) {
    // The result depends on the installed libraries, so none from an earlier run will do.
    const { exitCode, printed, outputs } = await officialCompile(directory, { run: crypto.randomUUID() });
    assert.equal(exitCode, 0, printed);
    writeFiles(directory, outputs);
  },
};

/** Builds `main`, which must bootstrap an `app-root`, with the libraries that are installed in the directory. */
export async function openApplication(context, directory, compile, main) {
  fs.rmSync(join(directory, 'out'), { recursive: true, force: true });
  writeFiles(directory, {
    'main.ts': main,
    'tsconfig.json': JSON.stringify({ compilerOptions: COMPILER_OPTIONS, files: ['main.ts'] }),
  });
  await compile(directory);
  await bundle(join(directory, 'out/main.js'), join(directory, 'scripts'), linkAngular(join(directory, 'linked')));
  const site = await serve(
    join(directory, 'scripts'),
    '<app-root></app-root><script type="module" src="/main.js"></script>',
  );
  const browser = await launchBrowser();
  try {
    return await openPage(context, browser, site.url);
  } finally {
    context.after(() => browser.close().finally(site.close));
  }
}
