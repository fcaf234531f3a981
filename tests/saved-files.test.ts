// Files as people really save and install them, and text that could be taken for code.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseSync } from 'oxc-parser';
import { diagnosticDifferences, outputDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { createEmptyDirectory, ngc, readFiles, writeFiles } from './support/workspace.ts';

const tsconfig = (more = {}) =>
  JSON.stringify(
    {
      compilerOptions: {
        target: 'ES2022',
        module: 'preserve',
        experimentalDecorators: true,
        skipLibCheck: true,
        outDir: 'out',
        ...more,
      },
    },
    null,
    2,
  );

const PROJECT = {
  'tsconfig.json': `// Café\n${tsconfig()}`,
  'größe ä.ts': `import { Component } from '@angular/core';\n\n@Component({ templateUrl: './größe ä.html', styleUrl: './größe ä.css' })\nexport class A {\n  name = 'é';\n}\n`,
  'größe ä.html': '<p i18n>\n  Café {{ name }}\n</p>\n<pre>\na\n</pre>\n',
  'größe ä.css': 'p::after {\n  content: "é";\n}\n',
};

function build(name, files, prepare = () => {}) {
  const directory = createEmptyDirectory(`saved-files/${name}`);
  writeFiles(directory, files);
  prepare(directory);
  return { directory, files, ...ngc(directory) };
}

async function assertAsOfficial(got) {
  const want = await officialCompile(got.directory, got.files);
  assert.equal(
    [...diagnosticDifferences(want, got), ...outputDifferences(want.outputs, got.directory)].join('\n\n'),
    '',
  );
  return want;
}

const saved = (save) => Object.fromEntries(Object.entries(PROJECT).map(([path, text]) => [path, save(text)]));

for (const [name, save] of Object.entries({
  'a BOM': (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
})) {
  test(`files with ${name} give what clean ones give`, () => {
    const [clean, got] = [build('clean', PROJECT), build(name, saved(save))];
    assert.equal(got.printed, '');
    assert.deepEqual(readFiles(join(got.directory, 'out')), readFiles(join(clean.directory, 'out')));
  });
}

for (const [name, save] of Object.entries({
  'plain text': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'Latin-1 bytes': (text) =>
    Buffer.concat(
      text
        .split('é')
        .flatMap((part) => [Buffer.from([0xe9]), Buffer.from(part)])
        .slice(1),
    ),
})) {
  test(`files with ${name}, and spaces and accents in their paths, give what ngc gives`, async () => {
    assert.equal((await assertAsOfficial(build(`ü ${name}`, saved(save)))).exitCode, 0);
  });
}

test('a NUL does not stop the build', () => {
  const { directory, exitCode, printed } = build(
    'nul',
    saved((text) => text.replace(/Café \{|'é|"é/, '$&\0').replace('{\0{', '\0{{')),
  );
  assert.equal(exitCode, 0, printed);
  assert.match(fs.readFileSync(join(directory, 'out/größe ä.js'), 'utf8'), /ctx\.name/);
});

test("a library in pnpm's store finds its own dependencies there", async () => {
  const directive = (name, rest) => `import * as i0 from '@angular/core';
    export declare class ${name} ${rest} { static ɵdir: i0.ɵɵDirectiveDeclaration<${name}, '[${name}]', never, { ${name}: { alias: '${name}'; required: false } }, {}, never, never, true, never>; ${name}: number }`;
  const store = (name, within = name) => `node_modules/.pnpm/${within}@1.0.0/node_modules/${name}`;
  const files = {
    'tsconfig.json': tsconfig(),
    [`${store('base')}/index.d.ts`]: directive('base', ''),
    [`${store('kit')}/index.d.ts`]: `import { base } from 'base';\n${directive('kit', 'extends base')}`,
    'a.ts': `import { Component } from '@angular/core';\nimport { kit } from 'kit';
      @Component({ imports: [kit], template: '<p [kit]="1" [base]="true"></p>' }) export class A {}`,
  };
  const got = build('pnpm', files, (directory) => {
    fs.symlinkSync(join(directory, store('kit')), join(directory, 'node_modules/kit'), 'junction');
    fs.symlinkSync(join(directory, store('base')), join(directory, store('base', 'kit')), 'junction');
  });
  assert.match((await assertAsOfficial(got)).printed, /a\.ts:3:\d+ - error TS2322/);
});

const TRICKY = [
  "'",
  '"',
  '`',
  '${a}',
  '*/',
  '/*',
  '\\',
  '\\u',
  '\u2028',
  '\u2029',
  '</script>',
  '//# sourceMappingURL=a',
];

for (const compilationMode of ['full', 'partial']) {
  test(`text stays text in ${compilationMode} mode`, async () => {
    const config = {
      ...JSON.parse(tsconfig({ sourceMap: true, declaration: true })),
      angularCompilerOptions: { compilationMode },
    };
    const files = { 'tsconfig.json': JSON.stringify(config) };
    TRICKY.forEach((text, index) => {
      const markup = text.replace(/["<{}]/g, (special) => `&#${special.charCodeAt(0)};`);
      // ngc crashes on a comment's marks in a description.
      const note = markup.replace('*', '');
      const quoted = JSON.stringify(`x${text}y`);
      const name = `${index}${text.replace(/[/\\<>"*\u2028\u2029]/g, '')}`;
      files[`${name}.html`] = `<p title="${markup}" i18n-title i18n="${note}|${note}">${markup} {{ a }}</p>
        <i [id]="${quoted.replace(/["<]/g, (special) => `&#${special.charCodeAt(0)};`)}">${markup}</i>
        <b i18n>{a, select, other {${markup}}}</b>`;
      files[`${name}.ts`] = `import { Component, Input } from '@angular/core';
        @Component({ templateUrl: ${JSON.stringify(`./${name}.html`)}, styles: ${JSON.stringify(`p { content: ${quoted} }`)}, host: { title: ${quoted} } })
        export class A { @Input(${quoted}) a = ''; }`;
    });
    const got = build(`text-${compilationMode}`, files);
    assert.equal((await assertAsOfficial(got)).exitCode, 0);
    for (const map of fs.globSync('out/*.map', { cwd: got.directory })) {
      const { sources } = JSON.parse(fs.readFileSync(join(got.directory, map), 'utf8'));
      assert.ok(
        sources.every((source) => source.slice('../'.length) in files),
        `${sources}`,
      );
    }
  });
}

test('half a surrogate pair leaves valid text', () => {
  const source = `import { Component } from '@angular/core';
    @Component({ template: '<p title="&#xD800;">{{ "\\\\udc00" }}</p>' }) export class A { a = '\\ud800'; }`;
  const { directory, printed } = build('surrogates', { 'tsconfig.json': tsconfig(), 'a.ts': source });
  assert.equal(printed, '');
  assert.match(
    new TextDecoder('utf8', { fatal: true }).decode(fs.readFileSync(join(directory, 'out/a.js'))),
    /a = '\\ud800'[^]*"title", "\ufffd"/,
  );
});

test("a message's description cannot end a comment", () => {
  const { directory, printed } = build('description', {
    ...PROJECT,
    'größe ä.html': '<p i18n="a */ b|c */ d /* e">f</p>',
  });
  assert.equal(printed, '');
  assert.deepEqual(parseSync('a.js', fs.readFileSync(join(directory, 'out/größe ä.js'), 'utf8')).errors, []);
});
