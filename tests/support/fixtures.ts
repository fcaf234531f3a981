import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { readFiles } from './workspace.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');

export const fixtureNames = fs.globSync('*/tsconfig.json', { cwd: FIXTURES }).map(dirname).sort();

export function fixtureFiles(name) {
  return {
    '../tsconfig.base.json': fs.readFileSync(join(FIXTURES, 'tsconfig.base.json')),
    ...readFiles(join(FIXTURES, name)),
  };
}
