// The manual's recipe for Nx's task cache, taken from the page itself.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { NGC } from '../examples/application.ts';
import { COMPILER_OPTIONS } from './support/application.ts';
import { Workspace } from './support/cli.ts';
import { createEmptyDirectory, IS_FULL, readFiles, ROOT, writeFiles } from './support/workspace.ts';

function project(name, libraries, source) {
  const references = libraries.map((library) => ({ path: `../${library}` }));
  return {
    [`${name}/project.json`]: JSON.stringify({ name, implicitDependencies: libraries, targets: { build: {} } }),
    [`${name}/tsconfig.json`]: JSON.stringify({
      compilerOptions: { ...COMPILER_OPTIONS, composite: true },
      files: ['index.ts'],
      references,
    }),
    [`${name}/index.ts`]: `import { Component } from '@angular/core';\n${source}`,
  };
}

test('Nx rebuilds what an edit affects, and restores the rest', { skip: !IS_FULL }, () => {
  const workspace = new Workspace(createEmptyDirectory('nx'));
  writeFiles(workspace.directory, {
    'package.json': '{}',
    '.gitignore': 'out\nnode_modules\n.nx',
    'nx.json': fs.readFileSync(join(ROOT, 'docs/rebuilds.md'), 'utf8').match(/```json\n([^]*?)```/)[1],
    ...project('ui', [], "@Component({ selector: 'ui-badge', template: 'new' }) export class Badge {}"),
    ...project(
      'shop',
      ['ui'],
      "import { Badge } from '../ui'; @Component({ imports: [Badge], template: '<ui-badge />' }) export class Shop {}",
    ),
  });
  workspace.run('git init --quiet');
  workspace.run('npm install --ignore-scripts --no-audit --no-fund --prefer-offline nx@24.2.1');
  fs.symlinkSync(NGC, join(workspace.directory, 'node_modules/.bin/ngc-native'));

  const command = 'nx build shop --outputStyle=static';
  const variables = { NX_DAEMON: 'false', NX_NO_CLOUD: 'true', NX_CACHE_DIRECTORY: '.nx/cache', CI: 'true' };
  const built = () =>
    [...workspace.run(command, variables).matchAll(/nx run (\w+):build *$/gm)].map(([, name]) => name);
  const outputs = () => ['ui', 'shop'].map((name) => readFiles(join(workspace.directory, name, 'out')));

  assert.deepEqual(built(), ['ui', 'shop']);
  const first = outputs();
  for (const name of ['ui', 'shop']) fs.rmSync(join(workspace.directory, name, 'out'), { recursive: true });
  assert.deepEqual(built(), []);
  assert.deepEqual(outputs(), first);

  workspace.edit('ui/index.ts', "'new'", "'sold out'");
  assert.deepEqual(built(), ['ui']);
  assert.match(workspace.read('ui/out/index.js'), /sold out/);

  workspace.edit('ui/index.ts', 'ui-badge', 'ui-label');
  assert.match(workspace.try(command, variables).printed, /NG8001/);
});
