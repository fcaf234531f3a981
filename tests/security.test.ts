// Each binding that Angular's security schema names must get the sanitizer, or the error, that official ngc gives it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { diagnosticDifferences, outputDifferences } from './support/compare.ts';
import { officialCompile } from './support/official.ts';
import { installRelease, SLOW_TEST_RELEASES } from './support/releases.ts';
import { createEmptyDirectory, ngc, ROOT, writeFiles } from './support/workspace.ts';

/** The names in the current schema, some that only earlier releases have, and some that none has. */
const TAGS = [
  'a',
  'animate',
  'animateMotion',
  'animateTransform',
  'area',
  'audio',
  'base',
  'blockquote',
  'div',
  'embed',
  'form',
  'frame',
  'iframe',
  'IFRAME',
  'img',
  'link',
  'mi',
  'object',
  'set',
  'video',
  'x-y',
];
const NAMES = [
  'action',
  'allow',
  'allowFullscreen',
  'attributeName',
  'cite',
  'codebase',
  'credentialless',
  'csp',
  'data',
  'fetchPriority',
  'formAction',
  'from',
  'href',
  'HREF',
  'innerHTML',
  'innerHtml',
  'outerHTML',
  'ping',
  'poster',
  'referrerPolicy',
  'sandbox',
  'src',
  'srcdoc',
  'style',
  'title',
  'to',
  'values',
  'xlink:href',
];
const PLACES = {
  html: (tag, attributes) => `<${tag} ${attributes}>${/^(area|base|embed|link|img)$/.test(tag) ? '' : `</${tag}>`}`,
  svg: (tag, attributes) => `<svg><${tag} ${attributes} /></svg>`,
  math: (tag, attributes) => `<math><${tag} ${attributes} /></math>`,
  prefixed: (tag, attributes) => `<svg:${tag} ${attributes} />`,
  foreign: (tag, attributes) => `<svg><foreignObject>${PLACES.html(tag, attributes)}</foreignObject></svg>`,
};
const FORMS = ['[_]="v"', '[attr._]="v"', '_="a{{v}}"', 'attr._="{{v}}"', '[(_)]="v"', '_="text"', '_="{{v}}" i18n-_'];

const component = (name, fields) => `@Component(${JSON.stringify(fields)}) export class ${name} { v: any; }\n`;
const directive = (name, fields) => component(name, fields).replace('@Component', '@Directive');

/** The official compiler reports errors in templates only with `checkTypes`. */
async function compare(release, name, sources, checkTypes = false) {
  const compilerOptions = {
    target: 'ES2022',
    module: 'preserve',
    experimentalDecorators: true,
    types: [],
    outDir: 'out',
  };
  const files = {
    'tsconfig.json': JSON.stringify({ compilerOptions, angularCompilerOptions: { supportTestBed: false } }),
  };
  sources.forEach(
    (source, index) => (files[`c${index}.ts`] = `import { Component, Directive } from '@angular/core';\n${source}`),
  );
  const directory = createEmptyDirectory(`${installRelease(release)}/security/${name}`);
  writeFiles(directory, files);
  const want = await officialCompile(directory, files, { checkTypes });
  const differences = [
    ...diagnosticDifferences(want, ngc(directory, '--noCheck')),
    ...outputDifferences(want.outputs, directory),
  ];
  // NG8002, for an unknown property, is not of the security schema.
  assert.equal(differences.filter((line) => !line.endsWith('NG8002')).join('\n\n'), '');
  return want;
}

test('the tested names cover the schema of the installed release', () => {
  const compiler = fs.readFileSync(join(ROOT, 'node_modules/@angular/compiler/fesm2022/compiler.mjs'), 'utf8');
  const [schema] = /^function SECURITY_SCHEMA[^]*?^}/m.exec(compiler);
  const names = new Set([...schema.matchAll(/'([\w:]+)'/g)].map(([, name]) => name));
  assert.deepEqual([...names.difference(new Set([...TAGS, ...NAMES]))], ['unknown']);
});

for (const release of SLOW_TEST_RELEASES) {
  describe(release ? `Angular ${release}` : 'the installed release', () => defineTests(release));
}

function defineTests(release) {
  for (const [namespace, element] of Object.entries(PLACES)) {
    test(`sanitizers of elements: ${namespace}`, async () => {
      const source = (tag) =>
        FORMS.map((form, index) => {
          const names = NAMES.filter(
            (name) => !(form.includes('i18n') && /^(srcdoc|innerhtml|outerhtml|src|codebase|data)$/i.test(name)),
          );
          const template = element(tag, names.map((name) => form.replaceAll('_', name)).join(' '));
          return component(`C${index}`, { standalone: index % 2 === 0, template });
        });
      assert.equal(
        (
          await compare(
            release,
            namespace,
            TAGS.map((tag) => source(tag).join('')),
          )
        ).printed,
        '',
      );
    });
  }

  test('sanitizers of host bindings', async () => {
    const selectors = TAGS.flatMap((tag) => [tag, `${tag}[a], a`, `[a]:not(${tag})`]).concat('[a]', 'svg|a', undefined);
    const source = (selector) =>
      ['', 'attr.'].map((prefix, index) =>
        directive(`D${index}`, {
          selector,
          host: Object.fromEntries(NAMES.map((name) => [`[${prefix}${name}]`, 'v'])),
        }),
      );
    assert.equal(
      (
        await compare(
          release,
          'host',
          selectors.map((selector) => source(selector).join('')),
        )
      ).printed,
      '',
    );
  });

  test('translated attributes and bound event attributes are refused', async () => {
    const translated = (tag) => PLACES.html(tag, NAMES.map((name) => `${name}="a" i18n-${name}`).join('\n'));
    const templates = [...TAGS.map(translated), '<a [onclick]="v" [attr.onload]="v" onblur="{{v}}" [ONx]="v"></a>'];
    const hosts = ['[onclick]', '[attr.onload]'].map((key) => directive('D', { host: { [key]: 'v' } }));
    const { printed } = await compare(
      release,
      'refused',
      [...templates.map((template) => component('C', { template })), ...hosts],
      true,
    );
    assert.match(printed, /disallowed for security reasons/);
  });
}
