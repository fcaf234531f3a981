// Projects that build only if options are passed and overridden as the CLI and ng-packagr do it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { freePort } from './support/cli.ts';
import { difference } from './support/equivalence.ts';
import { IS_FULL, readFiles } from './support/workspace.ts';
import {
  COMPILER_OPTIONS,
  COMPONENT,
  createAngularJson,
  createApplication,
  createLibrary,
  PACKAGR_COMMAND,
  REGISTER,
} from './support/minimal-workspaces.ts';

const slow = { skip: !IS_FULL };

/** Runs `command` with the official compiler and with ngc-native, compares `dist`, and returns its code and typings. */
function buildLibraryWithBoth(library, command) {
  const [expected, actual] = [{}, { ...REGISTER, NGC_REQUIRE_NATIVE: 'true' }].map((variables) => {
    library.run(command, variables);
    return readFiles(join(library.directory, 'dist'));
  });
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  const paths = Object.keys(expected).filter((path) => /\.(mjs|ts)$/.test(path));
  for (const path of paths) {
    assert.equal(difference(path, `${expected[path]}`, `${actual[path]}`)?.detail, undefined, path);
  }
  return paths.map((path) => actual[path]).join('\n');
}

/** Starts the dev server, and returns the `@angular/common` that it has prebundled. */
async function fetchPrebundledDependency(app, ng) {
  const port = await freePort();
  const server = app.start(`${ng} serve --host 127.0.0.1 --port ${port}`);
  try {
    await server.until(/Local:/);
    const fetchText = async (path) => (await fetch(`http://127.0.0.1:${port}${path}`)).text();
    const [path] = /\/@fs[^"]*angular_common\.js[^"]*/.exec(await fetchText('/main.js'));
    await fetchText(path);
    const cached = Object.entries(readFiles(join(app.directory, '.angular')));
    return cached
      .filter(([name]) => /deps.[^/\\]*\.js$/.test(name))
      .map(([, content]) => content)
      .join('\n');
  } finally {
    await server.stop();
  }
}

export function defineOptionTests(getTools, release) {
  test('builds with project references, an empty file replacement and a workspace package of sources', () => {
    const app = createApplication(getTools(), 'workspace', {
      buildOptions: { fileReplacements: [{ replace: 'src/mocks.ts', with: 'src/mocks.production.ts' }] },
      files: {
        'tsconfig.json': { compilerOptions: COMPILER_OPTIONS, files: ['src/main.ts'], references: [{ path: 'lib' }] },
        'lib/tsconfig.json': { compilerOptions: { composite: true, outDir: 'out' } },
        'lib/greeting.ts': "export const greeting = 'from a referenced project';",
        'src/mocks.ts': "console.log('mock backend');",
        'src/mocks.production.ts': '// Production has no mock backend.',
        'packages/ui/package.json': { name: '@shop/ui', type: 'module', exports: './index.ts' },
        'packages/ui/badge.css': 'b { top: 7px }',
        'packages/ui/index.ts': `import { Component, input } from '@angular/core';
          @Component({ selector: 'ui-badge', template: '<b>{{ label() }}</b>', styleUrl: 'badge.css' })
          export class Badge { label = input(''); }`,
        'src/main.ts': `import { Component } from '@angular/core';
          import { Badge } from '@shop/ui';
          import { greeting } from '../lib/greeting';
          import './mocks';
          @Component({ imports: [Badge], template: '<ui-badge [label]="greeting" />' })
          export class App { greeting = greeting; }`,
      },
    });
    fs.mkdirSync(join(app.directory, 'node_modules/@shop'), { recursive: true });
    fs.symlinkSync(join(app.directory, 'packages/ui'), join(app.directory, 'node_modules/@shop/ui'), 'junction');
    for (const ng of IS_FULL ? ['ng', 'ng-native'] : ['ng-native']) {
      app.run(`${ng} build`);
      const bundle = app.read('dist/browser/main.js');
      assert.match(bundle, /from a referenced project/);
      assert.match(bundle, /selectors: \[\["ui-badge"\]\][^]*top: 7px/);
      assert.doesNotMatch(bundle, /mock backend/);
    }
  });

  test("uses the parsed options that a caller gives ng-packagr, not the tsconfig's", () => {
    const library = createLibrary(getTools(), 'parsed-options', {
      'tsconfig.json': {
        compilerOptions: { ...COMPILER_OPTIONS, noUnusedParameters: true, lib: ['es2022', 'dom'] },
        angularCompilerOptions: { compilationMode: 'partial', preserveWhitespaces: true },
        files: ['src/index.ts'],
      },
      'src/index.ts': `${COMPONENT}
        export class Client {
          /** @internal */
          secret = 1;
          sort(unused: number): number[] { return [2, 1].toSorted(); }
        }`,
      'build.mjs': `import { readConfiguration } from '@angular/compiler-cli';
        import { ngPackagr } from 'ng-packagr';
        const overrides = { stripInternal: true, declaration: true, sourceMap: true, inlineSources: true };
        const parsed = readConfiguration('tsconfig.json', overrides);
        parsed.options.lib.push('lib.es2023.array.d.ts');
        delete parsed.options.noUnusedParameters;
        delete parsed.options.preserveWhitespaces;
        await ngPackagr().forProject('ng-package.json').withTsConfig(parsed).build();`,
    });
    const output = buildLibraryWithBoth(library, 'node build.mjs');
    assert.doesNotMatch(output, /secret: number|preserveWhitespaces/);
  });

  test("builds with ng-packagr's default tsconfig", slow, () => {
    const library = createLibrary(getTools(), 'default-tsconfig');
    fs.rmSync(join(library.directory, 'tsconfig.json'));
    assert.match(buildLibraryWithBoth(library, 'ng-packagr -p ng-package.json'), /ngDeclareComponent/);
  });

  test('checks declaration files only if ng-packagr does', slow, () => {
    const library = createLibrary(getTools(), 'typings-errors', {
      'tsconfig.json': { compilerOptions: { ...COMPILER_OPTIONS, skipLibCheck: false }, files: ['src/index.ts'] },
      'src/widget.d.ts': 'export interface Options { stream: Missing.Stream }',
      'src/index.ts': `import type { Options } from './widget';
        export function configure(options: unknown): void { void (options as Options); }`,
    });
    const [expected, actual] = [{}, REGISTER].map((variables) => library.try(PACKAGR_COMMAND, variables));
    assert.equal(actual.exitCode, expected.exitCode, actual.printed);
    assert.equal(actual.printed.includes('TS2503'), expected.printed.includes('TS2503'));
  });

  test("keeps each linker's output out of the other's dependency cache", slow, async () => {
    const app = createApplication(getTools(), 'vite-cache', {
      targets: { serve: { builder: '@angular/build:dev-server', options: { buildTarget: 'app:build' } } },
      files: { 'src/main.ts': "export { NgIf } from '@angular/common';" },
    });
    app.editJson('angular.json', (json) => (json.cli.cache = { enabled: true, environment: 'all' }));
    const official = await fetchPrebundledDependency(app, 'ng');
    assert.match(official, /NgIf/);
    assert.ok((await fetchPrebundledDependency(app, 'ng-native')) !== official, 'ng-native links again');
    assert.ok((await fetchPrebundledDependency(app, 'ng')) === official, 'ng links again');
  });

  if (release !== '22.3') return;

  test("takes a library's compilation mode from its tsconfig", slow, () => {
    const build = { builder: '@angular/build:library', options: { tsConfig: 'tsconfig.json', outputPath: 'dist' } };
    const library = createLibrary(getTools(), 'full-mode', {
      'angular.json': createAngularJson({ build }, 'library'),
      'package.json': { name: 'kit', version: '1.0.0', exports: { '.': './src/index.ts' } },
      'tsconfig.json': {
        compilerOptions: COMPILER_OPTIONS,
        angularCompilerOptions: { compilationMode: 'full', supportTestBed: false },
        files: ['src/index.ts'],
      },
    });
    assert.match(buildLibraryWithBoth(library, 'ng build'), /defineComponent[^]*setClassMetadata/);
  });
}
