// `ngc convert`
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { NGC } from '../examples/application.ts';
import { COMPILERS, openApplication } from './support/application.ts';
import { createEmptyDirectory, IS_FULL, ngc, readFiles, writeFiles } from './support/workspace.ts';

const PACKAGES = join(import.meta.dirname, 'view-engine');

function withOldPackages(name) {
  const directory = createEmptyDirectory(`convert/${name}`);
  for (const name of ['old-base', 'old-widgets'])
    fs.cpSync(join(PACKAGES, name), join(directory, 'node_modules', name), { recursive: true });
  return directory;
}

const APPLICATION = `
  import { Component, NgModule, importProvidersFrom } from '@angular/core';
  import { bootstrapApplication } from '@angular/platform-browser';
  import { BaseModule } from 'old-base';
  import { WidgetsModule } from 'old-widgets';

  @NgModule({ imports: [BaseModule.forRoot('Hello')], exports: [WidgetsModule] })
  export class Shared {}

  @Component({
    selector: 'app-root',
    imports: [Shared],
    template: '<old-card [person]="person" /> <button (click)="person.name = \\'Bo\\'">Rename</button>',
  })
  export class App {
    person = { name: 'Al' };
  }

  bootstrapApplication(App, { providers: [importProvidersFrom(Shared)] });`;

for (const [name, compile] of Object.entries(COMPILERS)) {
  test(`converted packages keep their old meaning in an application built by ${name}`, async (context) => {
    const directory = withOldPackages(name.replace(' ', '-'));
    assert.match(ngc(directory, 'convert', 'node_modules').printed, /^Converted: old-base, old-widgets$/m);
    const page = await openApplication(context, directory, compile, APPLICATION);
    await page.getByText('Hello, Al me@if B true 10').click();
    // The input is the same object, so only eager change detection shows the new name.
    await page.getByRole('button').click();
    await page.getByText('Hello, Bo me@if B true 11').waitFor();
    await page.locator('b[title=Bo][data-changes="2"]').waitFor();
  });
}

test('an entry point that uses what Angular has removed is reported and left alone', () => {
  const directory = withOldPackages('removed');
  const { exitCode, printed } = ngc(directory, 'convert', 'node_modules');
  assert.equal(exitCode, 1);
  assert.match(
    printed,
    /old-widgets\/removed\/index\.js:1:10 - error TS2305: '@angular\/core' no longer has 'ComponentFactoryResolver'/,
  );
  assert.deepEqual(
    readFiles(join(directory, 'node_modules/old-widgets/removed')),
    readFiles(join(PACKAGES, 'old-widgets/removed')),
  );
});

test('a call of a method that Angular has removed from a class is reported', () => {
  const directory = createEmptyDirectory('convert/removed-methods');
  writeFiles(join(directory, 'node_modules/old-calls'), {
    'package.json': JSON.stringify({ name: 'old-calls', typings: 'index.d.ts', es2015: 'index.js' }),
    'index.metadata.json': '{}',
    'index.d.ts': 'export declare class Tracker {} export declare class OldTracker {} export declare class Zone {}',
    'index.js': `import { Injectable, Injector, NgZone, Testability } from '@angular/core';
      import * as forms from '@angular/forms';
      export class Tracker {
        constructor(zone, testability, control) {
          this.testability = testability;
          this.control = control;
          zone.run(() => testability.increasePendingRequestCount());
          Injector.create({ providers: [] });
          Injector.resolveAndCreate([]);
        }
        stop(zone) {
          this.testability.decreasePendingRequestCount();
          this.testability.whenStable(() => zone.unknown());
          if (this.testability.getPendingRequestCount) this.testability.getPendingRequestCount();
          this.testability._internal();
          this.control.hasError('inherited');
          this.control.removed();
        }
      }
      Tracker.decorators = [{ type: Injectable }];
      Tracker.ctorParameters = () => [{ type: NgZone }, { type: Testability }, { type: forms.NgModel }];
      export var OldTracker = (function () {
        function OldTracker(zone) { this.zone = zone; }
        OldTracker.prototype.stop = function () { var _this = this; return function () { _this.zone.gone(); }; };
        OldTracker.decorators = [{ type: Injectable }];
        OldTracker.ctorParameters = function () { return [{ type: NgZone }]; };
        return OldTracker;
      }());
      export class Zone extends NgZone { run(job) { super.run(job); super.dropped(); } }`,
  });
  const { exitCode, printed } = ngc(directory, 'convert', 'node_modules');
  assert.equal(exitCode, 1);
  assert.deepEqual(
    [...printed.matchAll(/index\.js:(\d+):\d+ - error TS2339: '@angular\/\w+' no longer has '(.*)'/g)].map(
      ([, line, method]) => `${line} ${method}`,
    ),
    [
      '7 Testability.prototype.increasePendingRequestCount',
      '9 Injector.resolveAndCreate',
      '12 Testability.prototype.decreasePendingRequestCount',
      '17 NgModel.prototype.removed',
      '24 NgZone.prototype.gone',
      '29 NgZone.prototype.dropped',
    ],
  );
});

test('a second run, two at once, and a run after an interrupted one all end with the same files', async () => {
  const [first, other] = ['first', 'other'].map(withOldPackages);
  ngc(first, 'convert', 'node_modules');
  const expected = readFiles(first);
  assert.match(ngc(first, 'convert', 'node_modules').printed, /^Already converted: old-base, old-widgets$/m);
  assert.deepEqual(readFiles(first), expected);

  writeFiles(other, { 'node_modules/old-base/__ivy__/fesm5/old-base.js': 'half a fi' });
  const convert = () => new Promise((resolve) => execFile(NGC, ['convert', 'node_modules'], { cwd: other }, resolve));
  await Promise.all([convert(), convert()]);
  assert.deepEqual(readFiles(other), expected);
});

test('another hard link to a file is not changed', () => {
  const directory = withOldPackages('hard-link');
  fs.linkSync(join(directory, 'node_modules/old-base/package.json'), join(directory, 'store'));
  assert.equal(ngc(directory, 'convert', 'node_modules/old-base').exitCode, 0);
  assert.deepEqual(fs.readFileSync(join(directory, 'store')), fs.readFileSync(join(PACKAGES, 'old-base/package.json')));
});

test('with an output directory, the originals stay and the copies are what converting in place gives', () => {
  const [directory, inPlace] = ['out-dir', 'in-place'].map(withOldPackages);
  const originals = readFiles(join(directory, 'node_modules'));
  ngc(directory, 'convert', 'node_modules', '--outDir', 'copies');
  ngc(inPlace, 'convert', 'node_modules');
  assert.deepEqual(readFiles(join(directory, 'node_modules')), originals);
  assert.deepEqual(readFiles(join(directory, 'copies')), readFiles(join(inPlace, 'node_modules')));
});

test('nothing is written outside a package', () => {
  const directory = withOldPackages('outside');
  fs.mkdirSync(join(directory, 'elsewhere'));
  fs.symlinkSync(join(directory, 'elsewhere'), join(directory, 'node_modules/old-base/__ivy__'));
  const manifest = { name: 'old-widgets', typings: 'index.d.ts', es2015: '../old-base/fesm5/old-base.js' };
  writeFiles(directory, { 'node_modules/old-widgets/package.json': JSON.stringify(manifest) });
  const before = readFiles(directory);
  const { printed } = ngc(directory, 'convert', 'node_modules');
  assert.match(printed, /is a symbolic link/);
  assert.match(printed, /'old-widgets': the files that its manifest names are not in the package/);
  assert.deepEqual(readFiles(directory), before);
});

describe('published packages', { skip: !IS_FULL && 'only with --full' }, () => {
  let directory, printed;
  before(() => {
    directory = createEmptyDirectory('convert/published');
    fs.cpSync(join(PACKAGES, 'published'), directory, { recursive: true });
    execFileSync('npm', ['ci', '--ignore-scripts', '--legacy-peer-deps', '--loglevel=error'], { cwd: directory });
    ({ printed } = ngc(directory, 'convert', 'node_modules'));
  });

  test('Material 8 and ng-bootstrap 6 are reported', () => {
    assert.match(
      printed,
      /ng-bootstrap\.js:2:\d+ - error TS2305: '@angular\/core' no longer has 'ComponentFactoryResolver'/,
    );
    assert.match(
      printed,
      /material\/esm2015\/core\.js:9:10 - error TS2305: '@angular\/platform-browser' no longer has 'HAMMER_LOADER'/,
    );
  });

  const main = `
    import { CdkTableModule } from '@angular/cdk/table';
    import { Component, importProvidersFrom, inject } from '@angular/core';
    import { bootstrapApplication } from '@angular/platform-browser';
    import { TreeModule } from '@circlon/angular-tree-component';
    import { TranslateModule, TranslateService } from '@ngx-translate/core';
    import { PerfectScrollbarModule } from 'ngx-perfect-scrollbar';
    import { SwiperModule } from 'ngx-swiper-wrapper';

    @Component({
      selector: 'app-root',
      imports: [CdkTableModule, PerfectScrollbarModule, SwiperModule, TranslateModule, TreeModule],
      template: \`
        <h1>{{ 'hello' | translate: { name: 'Al' } }}</h1>
        <perfect-scrollbar style="height: 40px"><p style="height: 400px">Long</p></perfect-scrollbar>
        <swiper [index]="1"><div>One</div><div>Two</div></swiper>
        <tree-root #tree [nodes]="nodes" /> <button (click)="tree.treeModel.expandAll()">Expand</button>
        <cdk-table [dataSource]="nodes">
          <ng-container cdkColumnDef="name"><cdk-cell *cdkCellDef="let node">Cell {{ node.id }}</cdk-cell></ng-container>
          <cdk-row *cdkRowDef="let row; columns: ['name']" />
        </cdk-table>\`,
    })
    export class App {
      nodes = [{ id: 1, name: 'Trunk', children: [{ id: 2, name: 'Leaf' }] }];
      constructor() {
        const translations = inject(TranslateService);
        translations.setTranslation('fr', { hello: 'Bonjour {{name}}' });
        translations.use('fr');
      }
    }

    bootstrapApplication(App, { providers: [importProvidersFrom(TranslateModule.forRoot())] });`;

  for (const [name, compile] of Object.entries(COMPILERS)) {
    test(`the others work in an application built by ${name}`, async (context) => {
      const page = await openApplication(context, directory, compile, main);
      for (const text of ['Bonjour Al', 'Trunk', 'Cell 1']) await page.getByText(text).waitFor();
      await page.locator('.ps--active-y').waitFor();
      await page.locator('.swiper-container-initialized .swiper-slide').first().waitFor({ state: 'attached' });
      await page.getByRole('button', { name: 'Expand' }).click();
      await page.getByText('Leaf').waitFor();
    });
  }
});
