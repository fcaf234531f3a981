// Builds under a cap on processor time and on the memory that is written to.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { NGC } from '../../examples/application.ts';
import { createEmptyDirectory, writeFiles } from './workspace.ts';

const TSCONFIG = JSON.stringify({
  compilerOptions: { target: 'es2022', module: 'preserve', experimentalDecorators: true, outDir: 'out' },
});

export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** One of the files is `main.ts`. */
export function buildCapped(name, files, flags = ['--noCheck']) {
  const directory = createEmptyDirectory(name);
  writeFiles(directory, { 'tsconfig.json': TSCONFIG, ...files });
  const capped = ['-c', 'ulimit -t 120 -d 8000000; exec "$@"', 'sh', NGC, ...flags];
  const { status, stderr } = spawnSync('bash', capped, {
    cwd: directory,
    encoding: 'utf8',
    env: { ...process.env, RAYON_NUM_THREADS: '2' },
  });
  return {
    status,
    printed: stderr.slice(0, 400),
    output: () => fs.readFileSync(join(directory, 'out/main.js'), 'utf8'),
  };
}
