// `ngc link` beside the official linker, and `ngc convert`, which has no official counterpart since Angular 16.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { measure, measureSlow, OURS, remove, ROOT, type Row } from './measure.ts';

const LINKED = [
  '@angular/material@22.3.4',
  '@angular/cdk@22.3.4',
  '@ng-bootstrap/ng-bootstrap@19.0.1',
  'primeng@20.3.0',
];
const CONVERTED = [
  '@ngx-translate/core',
  'ngx-perfect-scrollbar',
  'ngx-swiper-wrapper',
  '@circlon/angular-tree-component',
];

function npm(cwd: string, ...args: string[]): void {
  execFileSync('npm', [...args, '--ignore-scripts', '--legacy-peer-deps', '--loglevel=error'], { cwd });
}

export async function* timeLink(directory: string): AsyncGenerator<Row> {
  fs.writeFileSync(join(directory, 'package.json'), '{}');
  npm(directory, 'install', ...LINKED);
  const out = join(directory, 'out');
  for (const input of LINKED) {
    const library = join(directory, 'node_modules', input.replace(/@[\d.]+$/, ''));
    const ours = await measure([...OURS, 'link', library, '--outDir', out, '--sourceMap', 'false'], directory, () =>
      remove(out),
    );
    remove(out);
    const official = await measureSlow(
      [process.execPath, join(import.meta.dirname, 'official-link.ts'), library, out],
      directory,
    );
    yield { input, job: 'link', ours, official };
  }
}

export async function* timeConvert(directory: string): AsyncGenerator<Row> {
  fs.cpSync(join(ROOT, 'tests/view-engine/published'), directory, { recursive: true });
  npm(directory, 'ci');
  const command = [...OURS, 'convert', ...CONVERTED.map((name) => join('node_modules', name)), '--outDir', 'out'];
  const ours = await measure(command, directory, () => remove(join(directory, 'out')));
  yield { input: `${CONVERTED.length} View Engine packages`, job: 'convert', ours };
}
