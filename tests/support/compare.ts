// Holds what we print and write against the official result.
import fs from 'node:fs';
import { join, normalize } from 'node:path';
import { difference } from './equivalence.ts';

const HEADLINE = /^(?:(\S.*?):(\d+):(\d+) - )?(error|warning) ((?:TS|NG)-?\d+):/gm;

/** One `file:line:column category code` for each distinct diagnostic. Those in a tsconfig need no position. */
function headlines(printed) {
  const describe = ([, file, line, column, category, code]) =>
    `${file && !file.endsWith('.json') ? `${normalize(file)}:${line}:${column} ` : ''}${category} ${code}`;
  return new Set([...printed.matchAll(HEADLINE)].map(describe));
}

/** Where the official compiler stops at an early stage, we may report more. */
export function diagnosticDifferences(want, got) {
  const [wanted, found] = [headlines(want.printed), headlines(got.printed)];
  return [
    ...[...wanted.difference(found)].map((line) => `missing ${line}`),
    ...(want.stoppedEarly ? [] : [...found.difference(wanted)].map((line) => `surplus ${line}`)),
    ...(got.exitCode === want.exitCode ? [] : [`exit code ${got.exitCode}, want ${want.exitCode}\n${got.printed}`]),
  ];
}

/** `kinds` are `ivy` for the code that Angular generates, and `js` and `dts` for the rest of a file. */
export function outputDifferences(outputs, directory, kinds = ['ivy', 'js', 'dts']) {
  const differences = Object.entries(outputs).flatMap(([path, text]) => {
    if (!fs.existsSync(join(directory, path))) return `${path} was not written`;
    const found = /\.[cm]?[jt]s$/.test(path) && difference(path, text, fs.readFileSync(join(directory, path), 'utf8'));
    return kinds.includes(found?.kind) ? `${path}\n${found.detail}` : [];
  });
  const surplus = fs.globSync('out/**/*.{js,mjs,cjs,ts}', { cwd: directory }).filter((path) => !(path in outputs));
  return [...differences, ...surplus.map((path) => `${path} should not be written`)];
}
