// The packed compiler inside the Angular CLI, in projects made by `ng new` with the files of `cli/` put in.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { NGC } from '../examples/application.ts';
import { defineOptionTests } from './cli-options.ts';
import { defineSelectionTests } from './cli-selection.ts';
import { launchBrowser, openPage } from './support/browser.ts';
import { freePort, install, LATEST_RELEASE, ngNew, RELEASES, Workspace } from './support/cli.ts';
import { difference } from './support/equivalence.ts';
import { createEmptyDirectory, IS_FULL, readFiles, ROOT, writeFiles } from './support/workspace.ts';

const slow = { skip: !IS_FULL };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

function application(tools) {
  const app = ngNew(tools, 'application', '--ssr');
  fs.cpSync(join(ROOT, 'tests/cli/app'), app.directory, { recursive: true });
  app.editJson('angular.json', ({ projects: { app: project } }) => {
    const { options, configurations } = project.architect.build;
    project.i18n = { locales: { de: 'src/locale/de.json' } };
    options.polyfills = [...(options.polyfills ?? []), '@angular/localize/init'];
    // The first releases of Angular 20 and 21 reject this option, and the later ones require it.
    const schema = tools.read('node_modules/@angular/build/src/builders/application/schema.json');
    if (schema.includes('allowedHosts')) options.security = { allowedHosts: ['localhost'] };
    configurations.production.fileReplacements = [
      { replace: 'src/environment.ts', with: 'src/environment.production.ts' },
    ];
  });
  return app;
}

const styleOf = (page, selector, name) =>
  page.locator(selector).evaluate((node, name) => getComputedStyle(node)[name], name);
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** Uses the built application through its own server, and gives the page that it ends on. */
async function exercise(context, app, output) {
  const [port, page] = [await freePort(), await openPage(context, browser, 'about:blank')];
  const server = app.start(`node ${output}/server/server.mjs`, { PORT: port });
  context.after(() => server.stop());
  await server.until(/listening/);
  await page.addInitScript(() => {
    new MutationObserver(() => (window.served ??= document.querySelector('h1'))).observe(document, {
      childList: true,
      subtree: true,
    });
  });
  await page.goto(`http://localhost:${port}/`);
  await shows(page, '#answer', '42');
  assert.ok(await page.evaluate(() => window.served.isConnected), 'hydration keeps the nodes that the server rendered');
  assert.equal(await page.textContent('h1'), 'Hello from production');
  assert.equal(await styleOf(page, 'h1', 'color'), 'rgb(1, 2, 3)');
  await page.click('button');
  assert.equal(await styleOf(page, 'app-badge b', 'fontWeight'), '300');
  await page.click('a');
  await page.fill('input', 'typed');
  await shows(page, 'output', 'TYPED');
  return (await page.innerHTML('app-root')).replace(/ng-c\d+/g, '');
}

const scripts = (app, directory) =>
  Object.entries(readFiles(join(app.directory, directory))).filter(([path]) => path.endsWith('.js'));
const sizeOf = (app, directory) => scripts(app, directory).reduce((sum, [, content]) => sum + content.length, 0);
const errorsOf = ({ printed }) =>
  [...printed.matchAll(/ERROR\]? ((?:TS|NG)\d+):[^]*?\n +(\S+:\d+:\d+):/g)].map(
    ([, code, place]) => `${code} ${place}`,
  );

async function testServer(context, app, variables) {
  const [port, page] = [await freePort(), await openPage(context, browser, 'about:blank')];
  const server = app.start(`ng-native serve --port ${port}`, variables);
  context.after(() => server.stop());
  await server.until(/Local:/);
  // Each page load waits for a rebuild and for server rendering, which are slow on a busy machine.
  page.setDefaultTimeout(120_000);
  await page.goto(`http://localhost:${port}/`);
  await shows(page, '#answer', '42');
  await page.click('button');
  await shows(page, 'app-badge', 'Clicked');

  context.after(app.edit('src/app/counter.html', 'Count', 'Total'));
  await shows(page, 'button', 'Total 1');
  await shows(page, 'app-badge', 'Clicked');
  context.after(app.edit('src/app/counter.scss', '20px', '50px'));
  await page.waitForFunction(() => getComputedStyle(document.querySelector('button')).width === '150px');
  context.after(app.edit('src/app/badge.ts', 'Clicked', 'Pressed'));
  await shows(page, 'app-badge', 'Pressed');
  await shows(page, 'button', 'Total 1');

  const repair = app.edit('src/app/counter.html', '{{ count() }}', '{{ cuont() }}');
  await shows(page, 'vite-error-overlay .message-body', /cuont/);
  repair();
  await page.locator('vite-error-overlay').waitFor({ state: 'detached' });
  context.after(app.edit('src/app/counter.ts', 'signal(0)', 'signal(7)'));
  await shows(page, 'button', 'Total 7');
  context.after(app.edit('src/app/_colors.scss', '3)', '9)'));
  await page.waitForFunction(
    () => document.querySelector('h1') && getComputedStyle(document.querySelector('h1')).color === 'rgb(1, 2, 9)',
  );
}

function addLibrary(workspace, builder) {
  workspace.run('ng generate library parts --skip-install --skip-package-json');
  fs.rmSync(join(workspace.directory, 'projects/parts/src'), { recursive: true });
  fs.cpSync(join(ROOT, 'tests/cli/library'), join(workspace.directory, 'projects/parts'), { recursive: true });
  workspace.editJson('projects/parts/tsconfig.lib.json', (json) => (json.include = ['src/**/*.ts', 'extra/**/*.ts']));
  if (builder === 'library') {
    workspace.editJson(
      'projects/parts/package.json',
      (json) => (json.exports['./extra'] = './extra/src/public-api.ts'),
    );
    return;
  }
  const lib = { entryFile: 'src/public-api.ts' };
  workspace.write('projects/parts/ng-package.json', JSON.stringify({ dest: '../../dist/parts', lib }));
  workspace.write('projects/parts/extra/ng-package.json', JSON.stringify({ lib }));
  workspace.editJson('projects/parts/package.json', (json) => delete json.exports);
  const options = { project: 'projects/parts/ng-package.json', tsConfig: 'projects/parts/tsconfig.lib.json' };
  workspace.editJson(
    'projects/parts/tsconfig.lib.json',
    (json) => (json.angularCompilerOptions = { compilationMode: 'partial' }),
  );
  workspace.editJson(
    'angular.json',
    (json) => (json.projects.parts.architect.build = { builder: '@angular/build:ng-packagr', options }),
  );
}

async function testLibrary(context, tools, builder) {
  const workspace = ngNew(tools, builder, '--no-create-application');
  addLibrary(workspace, builder);
  const [want, got] = ['ng', 'ng-native'].map((ng) => {
    workspace.run(`${ng} build parts`);
    return readFiles(join(workspace.directory, 'dist/parts'));
  });
  assert.deepEqual(Object.keys(got), Object.keys(want));
  for (const path of Object.keys(want).filter((path) => /\.(mjs|ts)$/.test(path))) {
    assert.equal(difference(path, `${want[path]}`, `${got[path]}`)?.detail, undefined, path);
  }

  const watcher = workspace.start('ng-native build parts --watch');
  context.after(() => watcher.stop());
  const built = /Watching for file changes|generation complete/;
  await watcher.until(/Watch(ing for| mode)/);
  for (const [path, from, to, wanted] of [
    ['card.html', '<h2>', '<h2 lang="en">', /lang=/],
    ['card.scss', '4px', '5px', /margin: ?10px/],
    ['card.ts', '.length', '.length + 1', /length \+ 1/],
  ]) {
    await setTimeout(1000);
    workspace.edit(`projects/parts/src/lib/${path}`, from, to);
    await watcher.until(built);
    assert.match(workspace.read('dist/parts/fesm2022/parts.mjs'), wanted);
  }
  await watcher.stop();

  workspace.edit('projects/parts/src/lib/card.html', 'size()', 'weight()');
  const failed = workspace.try('ng-native build parts');
  assert.notEqual(failed.exitCode, 0);
  assert.match(failed.printed, /card\.html:1:3[23]/);
}

test('names the preprocessor that a stylesheet needs', () => {
  const directory = createEmptyDirectory('no-preprocessor');
  writeFiles(directory, {
    'tsconfig.json': '{ "compilerOptions": { "noCheck": true, "experimentalDecorators": true } }',
    'a.ts':
      "import { Component } from '@angular/core'; @Component({ template: '', styleUrl: 'a.less' }) export class A {}",
    'a.less': 'a { b { top: 0 } }',
  });
  const { exitCode, printed } = new Workspace(directory).try(NGC);
  assert.equal(exitCode, 1);
  assert.match(printed, /needs the package 'less'[^]*--rawStyles/);
});

for (const release of IS_FULL ? RELEASES : [LATEST_RELEASE]) {
  describe(`Angular ${release}`, () => {
    let tools, app;
    before(() => (app = application((tools = install(release, NGC)))));

    test('builds an application that is prerendered, hydrates and runs', async (context) => {
      app.run('ng-native build --output-path ours');
      const lazy = app.read('ours/browser/lazy/index.html');
      assert.match(lazy, /<output>LAZY/);
      const [chunk] = scripts(app, 'ours/browser').find(([, content]) => /["`]output["`]/.test(content));
      assert.ok(lazy.includes(`modulepreload" href="${chunk}`), "the server names a lazy route's chunk");
      await exercise(context, app, 'ours');
    });

    test('builds what the official compiler builds', slow, async (context) => {
      for (const [ng, output] of [
        ['ng', 'official'],
        ['ng-native', 'ours'],
      ])
        app.run(`${ng} build --output-path ${output}`);
      assert.equal(await exercise(context, app, 'ours'), await exercise(context, app, 'official'));
      const [ours, official] = [sizeOf(app, 'ours/browser'), sizeOf(app, 'official/browser')];
      context.diagnostic(`${ours} bytes, and ${official} with the official compiler`);
      assert.ok(ours <= official * 1.01);
    });

    test('fails on a template error where the official compiler does', slow, (context) => {
      context.after(app.edit('src/app/counter.html', '{{ count() }}', '{{ cuont() }}'));
      const [official, ours] = [app.try('ng build'), app.try('ng-native build')];
      assert.equal(ours.exitCode, 1);
      assert.equal(errorsOf(ours).length, 1, ours.printed);
      // @angular/build 20.0 garbles the TypeScript codes of template errors: it prints TS2551 as NG1.
      const expected = errorsOf(official).map((error) => error.replace(/^NG1 /, 'TS2551 '));
      assert.deepEqual(errorsOf(ours), expected);
    });

    test('serves edits, keeping the state of the page', slow, (context) => testServer(context, app));
    test('builds a library with ng-packagr', slow, (context) => testLibrary(context, tools, 'ng-packagr'));
    defineOptionTests(() => tools, release);
    if (release !== LATEST_RELEASE) return;

    defineSelectionTests(() => tools);

    test('builds a library with @angular/build', slow, (context) => testLibrary(context, tools, 'library'));

    test('serves styles as files', slow, (context) => testServer(context, app, { NG_HMR_CSTYLES: '1' }));

    test('builds an older kind of project', slow, () => {
      const old = ngNew(tools, 'old', '--no-standalone --no-ssr');
      old.edit('tsconfig.json', '"isolatedModules": true', '"allowJs": true, "emitDecoratorMetadata": true');
      old.edit('tsconfig.json', '"ES2022"', '"ES2017"');
      old.write('src/plain.js', 'export const mark = (...parts) => console.log(parts);');
      old.write(
        'src/dynamic.d.ts',
        `declare module '@angular/platform-browser-dynamic' {
        export { platformBrowser as platformBrowserDynamic } from '@angular/platform-browser';
      }`,
      );
      // Nothing that is bundled leads to the component's NgModule.
      old.write(
        'src/main.ts',
        `import { platformBrowserDynamic } from '@angular/platform-browser-dynamic';
        import { App } from './app/app';
        import { mark } from './plain';
        class Marked { @mark field: number = 1; }
        console.log(platformBrowserDynamic(), App, Marked);`,
      );
      assert.match(old.run('ng-native build --output-hashing none'), /builds with the 'target' ES2022/);
      assert.match(old.read('dist/app/browser/main.js'), /design:type/);
    });

    test('builds for another locale, with source maps', slow, () => {
      app.run('ng-native build --localize --source-map --output-path localized');
      assert.match(app.read('localized/browser/de/index.html'), /Hallo aus production/);
      const [path, content] = scripts(app, 'localized/browser/de').find(([, content]) =>
        content.includes('postMessage(21)'),
      );
      const lines = `${content}`.slice(0, `${content}`.indexOf('postMessage(21)')).split('\n');
      const map = new SourceMap(JSON.parse(app.read(`localized/browser/de/${path}.map`)));
      const { originalSource, originalLine } = map.findEntry(lines.length - 1, lines.at(-1).length);
      assert.match(originalSource, /src\/app\/app\.ts$/);
      assert.match(app.read('src/app/app.ts').split('\n')[originalLine], /postMessage\(21\)/);
    });

    test('extracts the same messages', slow, () => {
      const [want, got] = ['ng', 'ng-native'].map((ng) => (app.run(`${ng} extract-i18n`), app.read('messages.xlf')));
      assert.match(got, /id="greeting"/);
      assert.equal(got, want);
    });

    test('runs unit tests', slow, () => assert.match(app.run('ng-native test --watch=false'), /Tests +2 passed/));

    test('gets in through NODE_OPTIONS', slow, () => {
      const NODE_OPTIONS = '--require ngc-native/register';
      app.run('ng build', { NODE_OPTIONS });
      assert.match(
        app.try('ng build', { NODE_OPTIONS, NGC_BINARY: './absent' }).printed,
        /ngc-native could not be started/,
      );
    });

    test("compiles and checks by itself, and leaves the project's tsc alone", (context) => {
      assert.match(app.run('tsc --version'), /Version 6\./);
      assert.doesNotMatch(app.run('ngc-native -p tsconfig.app.json --rootDir src --outDir plain'), /Fetching/);
      assert.match(app.read('plain/app/counter.js'), /width: 120px/);
      context.after(app.edit('src/app/counter.html', '{{ count() }}', '{{ cuont() }}'));
      assert.match(app.try('ngc-native check -p tsconfig.app.json').printed, /counter\.html:1:51 - error TS2551/);
    });

    test('runs Sass and Less, and follows their imports', async (context) => {
      app.write(
        'styled/tsconfig.json',
        JSON.stringify({ compilerOptions: { outDir: 'out', skipLibCheck: true, experimentalDecorators: true } }),
      );
      app.write(
        'styled/a.ts',
        `import { Component } from '@angular/core';
        @Component({ template: '', styleUrls: ['a.less', 'a.sass', 'a.css'] }) export class A {}`,
      );
      const styles = {
        'a.less': '@x: 2px; a { top: (@x * 2) }',
        'a.sass': "@use 'b'",
        '_b.scss': 'b { top: 1px + 2px }',
        'a.css': 'c { top: 0 }',
      };
      for (const [name, text] of Object.entries(styles)) app.write(`styled/${name}`, text);
      app.run('ngc-native -p styled --rawStyles');
      assert.match(app.read('styled/out/a.js'), /@x \* 2/);

      const watcher = app.start('ngc-native -p styled --watch');
      context.after(() => watcher.stop());
      await watcher.until(/Watching/);
      assert.match(app.read('styled/out/a.js'), /top: 4px[^]*top: 3px[^]*top: 0/);
      app.edit('styled/_b.scss', '2px', '$two');
      assert.match(await watcher.until(/Watching/), /_b\.scss:1:16 - error NG2008: Undefined variable/);
      app.edit('styled/_b.scss', '$two', '8px');
      await watcher.until(/Watching/);
      assert.match(app.read('styled/out/a.js'), /top: 9px/);
    });

    test('has a typed API', () => {
      app.write(
        'api.mts',
        `
        import { compile, type Output } from 'ngc-native';
        const { outputs, diagnostics } = await compile({ project: 'tsconfig.app.json' });
        const counter: Output | undefined = outputs.find(({ path }) => path.endsWith('counter.js'));
        console.log(diagnostics.length, counter?.text.includes('width: 120px'));`,
      );
      app.run('tsc api.mts --ignoreConfig --module nodenext --strict --noEmit');
      assert.equal(app.run('node api.mts'), '0 true\n');
    });

    test('installs with Cargo', slow, (context) => {
      const prefix = join(tools.directory, 'cargo');
      const target = join(ROOT, 'target/installed');
      // Cargo would reuse the crates that it built from an earlier commit.
      for (const stale of fs.globSync('debug/build/ngc*', { cwd: target }))
        fs.rmSync(join(target, stale), { recursive: true });
      tools.run(
        `cargo install --debug --locked --force --git file://${ROOT} --root ${prefix} --target-dir ${target} ngc`,
      );
      app.run(`${prefix}/bin/ngc -p tsconfig.app.json --rootDir src --outDir by-cargo`);
      assert.match(app.read('by-cargo/app/counter.js'), /defineComponent/);
      context.after(app.edit('src/app/counter.html', '{{ count() }}', '{{ cuont() }}'));
      assert.equal(app.try(`${prefix}/bin/ngc check -p tsconfig.app.json`).exitCode, 1);
    });
  });
}
