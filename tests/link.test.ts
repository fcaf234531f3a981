// Publishing a library, and `ngc link`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMPILER_OPTIONS, COMPILERS, openApplication } from './support/application.ts';
import { outputDifferences } from './support/compare.ts';
import { officialCompile, officialLink } from './support/official.ts';
import { createEmptyDirectory, ngc, readFiles, ROOT, writeFiles } from './support/workspace.ts';

const LIBRARY = {
  'src/index.ts': `export * from './counter';`,
  'src/counter.html': `<button (click)="count.set(count() + 1)">\n  {{ label().toUpperCase() }} {{ count() | number }}\n</button>`,
  'src/counter.ts': `import { DecimalPipe } from '@angular/common';
import { Component, input, model, NgModule } from '@angular/core';

@Component({ selector: 'lib-counter', imports: [DecimalPipe], templateUrl: './counter.html', styles: 'button { color: red }' })
export class Counter {
  readonly label = input.required<string>();
  readonly count = model(999);
}

@NgModule({ imports: [Counter], exports: [Counter] })
export class CounterModule {}`,
};

function libraryProject(name, compilationMode) {
  const tsconfig = {
    compilerOptions: { ...COMPILER_OPTIONS, rootDir: 'src', declaration: true, sourceMap: true, inlineSources: true },
    angularCompilerOptions: { compilationMode, flatModuleOutFile: 'counter-kit.js', flatModuleId: 'counter-kit' },
    files: ['src/index.ts'],
  };
  const manifest = {
    name: 'counter-kit',
    version: '1.0.0',
    type: 'module',
    files: ['out'],
    exports: './out/counter-kit.js',
  };
  const [directory, files] = [
    createEmptyDirectory(`link/${name}`),
    { ...LIBRARY, 'tsconfig.json': JSON.stringify(tsconfig) },
  ];
  writeFiles(directory, { ...files, 'package.json': JSON.stringify(manifest) });
  return { directory, files };
}

for (const mode of ['partial', 'full']) {
  test(`a library that we build in ${mode} mode packs, and works in an application that official ngc builds`, async (context) => {
    const { directory: library } = libraryProject(`library-${mode}`, mode);
    COMPILERS['our ngc'](library);
    const directory = createEmptyDirectory(`link/application-${mode}`);
    writeFiles(directory, { 'package.json': '{}' });
    const npm = (cwd, ...args) => execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' }).trim();
    npm(directory, 'install', '--offline', join(library, npm(library, 'pack')));
    assert.match(ngc(directory, 'link', 'node_modules').printed, mode === 'partial' ? /files: 1\./ : /files: 0\./);

    const page = await openApplication(
      context,
      directory,
      COMPILERS['official ngc'],
      `
      import { Component, signal } from '@angular/core';
      import { bootstrapApplication } from '@angular/platform-browser';
      import { CounterModule } from 'counter-kit';
      @Component({ selector: 'app-root', imports: [CounterModule], template: '<lib-counter label="laps" [(count)]="laps" /><p>{{ laps() }}</p>' })
      export class App { laps = signal(999); }
      bootstrapApplication(App);`,
    );
    await page.getByText('LAPS 999').click();
    await page.getByText('1000', { exact: true }).waitFor();
    assert.equal(
      await page.getByText('LAPS 1,000').evaluate((button) => getComputedStyle(button).color),
      'rgb(255, 0, 0)',
    );
  });
}

for (const jit of [false, true]) {
  test(`Angular's own packages link as with the official linker${jit ? ', for the JIT compiler' : ''}`, async () => {
    const outDir = createEmptyDirectory(`link/angular-${jit}`);
    for (const name of jit ? ['forms'] : ['common', 'forms', 'router']) {
      const bundles = join(ROOT, 'node_modules/@angular', name, 'fesm2022');
      assert.equal(ngc(ROOT, 'link', bundles, '--outDir', join(outDir, name), ...(jit ? ['--jit'] : [])).exitCode, 0);
      const declaring = fs
        .globSync('*.mjs', { cwd: bundles })
        .filter((it) => fs.readFileSync(join(bundles, it), 'utf8').includes('ɵɵngDeclare'));
      assert.ok(declaring.length > 0);
      const wanted = await Promise.all(
        declaring.map(async (it) => [it, await officialLink(join(bundles, it), { linkerJitMode: jit })]),
      );
      assert.deepEqual(outputDifferences(Object.fromEntries(wanted), join(outDir, name)), []);
    }
  });
}

test("the new source map leads to the library's own sources", async () => {
  const { directory, files } = libraryProject('source-map', 'partial');
  writeFiles(directory, (await officialCompile(directory, files)).outputs);
  ngc(directory, 'link', 'out');
  const text = fs.readFileSync(join(directory, 'out/counter.js'), 'utf8');
  const map = new SourceMap(
    JSON.parse(fs.readFileSync(join(directory, 'out', /sourceMappingURL=(.*)/.exec(text)[1]), 'utf8')),
  );
  const origin = (code) => {
    const lines = text.slice(0, text.indexOf(code)).split('\n');
    const { originalSource, originalLine, originalColumn } = map.findEntry(lines.length - 1, lines.at(-1).length);
    return `${originalSource}:${originalLine + 1}:${originalColumn + 1}`;
  };
  assert.equal(origin('toUpperCase'), '../src/counter.html:2:14');
  assert.equal(origin('model(999'), '../src/counter.ts:7:20');
});

const declaration = (version, template, more = '') =>
  `i0.ɵɵngDeclareComponent({ minVersion: "12.0.0", version: "${version}", ngImport: i0, type: A, template: ${JSON.stringify(template)}${more} })`;
const script = (...parts) => `import * as i0 from '@angular/core';\nclass A {}\nA.ɵcmp = ${declaration(...parts)};\n`;

function link(name, files, ...args) {
  const directory = createEmptyDirectory(`link/${name}`);
  writeFiles(directory, files);
  return {
    directory,
    ...ngc(directory, 'link', '.', ...args),
    read: (path) => fs.readFileSync(join(directory, path), 'utf8'),
  };
}

test('a declaration keeps the meaning that it had when it was published', () => {
  const { read } = link('versions', {
    'old.js': script('12.0.5', '<i #in>{{ in?.id }} a@if }</i>'),
    'new.js': script('22.0.0', '{{ a?.b }}'),
  });
  for (const expected of [/standalone: false/, /changeDetection: 1/, /in_r0 == null \? null/, /a@if }/])
    assert.match(read('old.js'), expected);
  assert.match(read('new.js'), /ctx\.a\?\.b/);
  assert.doesNotMatch(read('new.js'), /standalone|changeDetection/);
});

test('a file with a declaration that is too new is left alone, and the others are linked', () => {
  const future = script('99.0.0', '').replace('12.0.0', '99.0.0');
  const { exitCode, printed, read } = link('future', { 'a.js': future, 'b.js': script('22.0.0', '') });
  assert.equal(exitCode, 1);
  assert.match(printed, /a\.js:3:\d+ - error .* needs Angular 99\.0\.0/);
  assert.equal(read('a.js'), future);
  assert.match(read('b.js'), /ɵɵdefineComponent/);
});

test('a bundle that gets Angular as a parameter keeps its constants where that is known', () => {
  const { read } = link('umd', {
    'a.js': `(function (i0, A) { A.ɵcmp = ${declaration('17.0.0', '@if (a) {b}')}; })(ng, Class);`,
  });
  const calls = [];
  const ng = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) => (calls.push(name), name === 'ɵɵdefineComponent' ? args[0] : args[1]?.(1)),
    },
  );
  const Class = {};
  new Function('ng', 'Class', read('a.js').replaceAll('"b"', ''))(ng, Class);
  Class.ɵcmp.template(1, {});
  assert.deepEqual(calls, ['ɵɵdefineComponent', 'ɵɵconditionalCreate', 'ɵɵtext']);
});

test('linking in place leaves other links to a file alone, and a second run changes nothing', () => {
  const [original, directory] = [script('22.0.0', 'a'), createEmptyDirectory('link/in-place')];
  writeFiles(directory, { 'store/a.js': original, 'outside/b.js': original, 'modules/c.txt': '' });
  fs.linkSync(join(directory, 'store/a.js'), join(directory, 'modules/a.js'));
  fs.symlinkSync(join(directory, 'outside'), join(directory, 'modules/linked'));
  assert.match(ngc(directory, 'link', 'modules').printed, /Skipped '.*linked'[^]*files: 1\./);
  const after = readFiles(directory);
  assert.deepEqual([String(after['store/a.js']), String(after['outside/b.js'])], [original, original]);
  assert.match(ngc(directory, 'link', 'modules').printed, /files: 0\./);
  assert.deepEqual(readFiles(directory), after);
});
