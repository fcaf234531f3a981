// Which compiler runs, the line that says so, and NGC_REQUIRE_NATIVE.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { NGC } from '../examples/application.ts';
import { findChromium } from './support/browser.ts';
import { install, LATEST_RELEASE } from './support/cli.ts';
import { IS_FULL } from './support/workspace.ts';
import {
  COMPILER_OPTIONS,
  COMPONENT,
  createApplication,
  createLibrary,
  PACKAGR_COMMAND,
  REGISTER,
} from './support/minimal-workspaces.ts';

const slow = { skip: !IS_FULL };
const REQUIRE_NATIVE = { NGC_REQUIRE_NATIVE: 'true' };

/** Needs the linker as well as the compiler. */
const SOURCE_WITH_DEPENDENCY = `${COMPONENT} export { NgIf } from '@angular/common';`;

const NATIVE_LINE = /^Compiling with ngc-native \d+\.\d+\.\d+\.$/;
const officialLine = (reason) => new RegExp(`^Compiling with the official Angular compiler.*${reason.source}`);

/** Asserts that the command succeeds, and prints exactly one line about ngc-native, on stderr. */
function assertReports(workspace, command, expectedLine, variables) {
  const { exitCode, printed, stdout } = workspace.try(command, variables);
  assert.equal(exitCode, 0, printed);
  const lines = printed.split('\n').filter((line) => /ngc-native\b(?!-)/.test(line));
  assert.equal(lines.length, 1, printed);
  assert.match(lines[0], expectedLine);
  assert.ok(!stdout.includes(lines[0]));
  return printed;
}

function assertRefusesFallback(workspace, command, expectedReason, variables) {
  const { exitCode, printed } = workspace.try(command, { ...variables, ...REQUIRE_NATIVE });
  assert.equal(exitCode, 1, printed);
  assert.match(printed, new RegExp(`NGC_REQUIRE_NATIVE is set.*${expectedReason.source}`));
}

const setVersion = (tools, name, version) =>
  tools.edit(`node_modules/${name}/package.json`, /"version": "[^"]+"/, `"version": "${version}"`);

/** A workspace whose `build` and `lint` targets have a builder that runs `body` and compiles nothing. */
function createWithCustomBuilder(tools, body) {
  const target = { builder: './builder:custom' };
  return createApplication(tools, 'custom-builder', {
    targets: { build: target, lint: target },
    files: {
      'builder/package.json': { builders: 'builders.json' },
      'builder/builders.json': {
        builders: { custom: { implementation: './index.js', schema: './schema.json', description: 'Custom' } },
      },
      'builder/schema.json': { type: 'object' },
      'builder/index.js': `module.exports = require('@angular-devkit/architect').createBuilder(async () => { ${body} });`,
    },
  });
}

export function defineSelectionTests(getTools) {
  test('names ngc-native as the compiler', () => {
    assertReports(createApplication(getTools(), 'native'), 'ng-native build', NATIVE_LINE, REQUIRE_NATIVE);
  });

  test('names the compiler once for all entry points of a library', () => {
    const library = createLibrary(getTools(), 'entry-points', {
      'extra/ng-package.json': { lib: { entryFile: 'index.ts' } },
      'extra/index.ts': COMPONENT,
    });
    assertReports(library, PACKAGR_COMMAND, NATIVE_LINE, { ...REGISTER, ...REQUIRE_NATIVE });
  });

  test('falls back for a JIT build', () => {
    const app = createApplication(getTools(), 'jit', { buildOptions: { aot: false } });
    assertRefusesFallback(app, 'ng-native build', /JIT/);
    assert.ok(!fs.existsSync(join(app.directory, 'dist')));
    assertReports(app, 'ng-native build', officialLine(/JIT/), { NGC_REQUIRE_NATIVE: 'false' });
  });

  for (const [version, options] of [
    ['22.9.0', {}],
    ['22.3.0-next.1', slow],
    ['23.0.0', slow],
  ]) {
    test(`runs the official compiler and linker with @angular/build ${version}`, options, (context) => {
      context.after(setVersion(getTools(), '@angular/build', version));
      const app = createApplication(getTools(), 'unknown-build', {
        files: { 'src/main.ts': SOURCE_WITH_DEPENDENCY },
      });
      const reason = new RegExp(`@angular/build ${RegExp.escape(version)} is not a known release`);
      assertRefusesFallback(app, 'ng-native build', reason);
      // With no executable, any use of the native compiler or linker would fail the build.
      assertReports(app, 'ng-native build', officialLine(reason), { NGC_BINARY: './absent' });
      assert.doesNotMatch(app.read('dist/browser/main.js'), /ngDeclareDirective\(\{/);
    });
  }

  test('runs the official compiler with an unknown release of ng-packagr', slow, (context) => {
    context.after(setVersion(getTools(), 'ng-packagr', '22.9.0'));
    const library = createLibrary(getTools(), 'unknown-packagr');
    const variables = { ...REGISTER, NGC_BINARY: './absent' };
    assertRefusesFallback(library, PACKAGR_COMMAND, /ng-packagr 22\.9\.0/, variables);
    assertReports(library, PACKAGR_COMMAND, officialLine(/ng-packagr 22\.9\.0/), variables);
  });

  test('compiles natively for a newer release of Angular, with one notice', (context) => {
    context.after(setVersion(getTools(), '@angular/core', '22.3.99'));
    const app = createApplication(getTools(), 'newer-patch', { files: { 'src/main.ts': SOURCE_WITH_DEPENDENCY } });
    const printed = assertReports(app, 'ng-native build', NATIVE_LINE, REQUIRE_NATIVE);
    assert.equal(printed.match(/Angular 22\.3\.99 is newer/g).length, 1, printed);
  });

  test('runs the official compiler with an unknown major version of Angular', (context) => {
    context.after(setVersion(getTools(), '@angular/core', '99.0.0'));
    const library = createLibrary(getTools(), 'unknown-major');
    assertRefusesFallback(library, PACKAGR_COMMAND, /99\.0\.0/, REGISTER);
    assertReports(library, PACKAGR_COMMAND, officialLine(/99\.0\.0/), REGISTER);
    assert.match(library.read('dist/fesm2022/kit.mjs'), /ngDeclareComponent/);
  });

  for (const [behavior, body] of [
    ['returns', 'return { success: true };'],
    ['exits the process', 'process.exit(0);'],
  ]) {
    test(`reports a builder that requests no compiler and ${behavior}`, () => {
      const app = createWithCustomBuilder(getTools(), body);
      const reason = /the builder of 'app:\w+' requested no compiler/;
      assertReports(app, 'ng-native build', reason);
      assertRefusesFallback(app, 'ng-native build', reason);
      assertReports(app, 'ng-native lint', reason, REQUIRE_NATIVE);
    });
  }

  test('leaves the output of commands that compile nothing parseable', () => {
    const app = createApplication(getTools(), 'no-build');
    assertReports(app, 'ng-native config version', /not used: the command ran no builder/, REQUIRE_NATIVE);
    assert.equal(app.run('ng-native completion script'), app.run('ng completion script'));
    assert.equal(app.run('node --print 1', { ...REGISTER, ...REQUIRE_NATIVE }), '1\n');
  });

  test('falls back for webpack, Karma and Jest, but not for Karma with AOT', slow, () => {
    const packages = `@angular-devkit/build-angular@22.3.2 karma@6 karma-jasmine@5 karma-chrome-launcher@3 jasmine-core@6
      jest@30 jest-preset-angular@17`;
    const tools = install(LATEST_RELEASE, NGC, packages.split(/\s+/));
    const webpack = { main: 'src/main.ts', index: 'src/index.html', tsConfig: 'tsconfig.json', outputPath: 'dist' };
    const app = createApplication(tools, 'other-builders', {
      targets: {
        build: {
          builder: '@angular-devkit/build-angular:browser',
          options: { ...webpack, optimization: false, buildOptimizer: false },
        },
        test: {
          builder: '@angular/build:karma',
          options: { tsConfig: 'tsconfig.json', karmaConfig: 'karma.cjs', watch: false },
        },
      },
      files: {
        'tsconfig.json': { compilerOptions: { ...COMPILER_OPTIONS, rootDir: '.' }, include: ['src'] },
        'src/main.spec.ts': `import { TestBed } from '@angular/core/testing';
          import { App } from './main';
          declare const it: Function, expect: Function;
          it('renders', () => expect(TestBed.createComponent(App).nativeElement.textContent).toBe('hello'));`,
        'karma.cjs': `module.exports = (config) => config.set({
          frameworks: ['jasmine'],
          plugins: [require('karma-jasmine'), require('karma-chrome-launcher')],
          listenAddress: '127.0.0.1',
          browsers: ['Headless'],
          customLaunchers: { Headless: { base: 'ChromeHeadless', flags: process.getuid?.() === 0 ? ['--no-sandbox'] : [] } },
        });`,
        'jest.config.json': { testMatch: ['**/plain.test.ts'], transform: { '\\.ts$': 'jest-preset-angular' } },
        'plain.test.ts': "it('adds', () => expect(1 + 1).toBe(2));",
      },
    });
    const variables = { CHROME_BIN: findChromium() };
    assertReports(app, 'ng-native build', officialLine(/webpack/));
    assertRefusesFallback(app, 'ng-native build', /webpack/);
    assert.match(assertReports(app, 'ng-native test', officialLine(/Karma/), variables), /1 of 1 SUCCESS/);
    assert.match(assertReports(app, 'ng-native test --aot', NATIVE_LINE, variables), /1 of 1 SUCCESS/);
    assertReports(app, 'jest', officialLine(/jest-preset-angular/), REGISTER);
    assertRefusesFallback(app, 'jest', /jest-preset-angular/, REGISTER);
  });
}
