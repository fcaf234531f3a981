// node run-programs.ts DIRECTORY: runs the compiled program in each subdirectory, and prints their logs as JSON.
import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';

const directory = process.argv[2];
const logs = {};

// A function that is converted to a string would give its source, whose layout is free.
Function.prototype.toString = () => 'function';

function describeValue(value, depth) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
  if (depth === 0) return typeof value;
  const entries = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}: ${describeValue(item, depth - 1)}`,
  );
  return `${typeof value} {${entries.join(', ')}}`;
}

for (const program of fs.readdirSync(directory)) {
  const lines = (logs[program] = []);
  const log = (...values) => void lines.push(values.map((value) => describeValue(value, 4)).join(', '));
  const decorate = (value) => (log('decorate', value), () => {});
  Object.assign(globalThis, { log, decorate, opaque: (value) => value });
  try {
    for (const script of fs.globSync(join(directory, program, 'script*.js')).sort()) {
      runInThisContext(fs.readFileSync(script, 'utf8'));
    }
    log(await import(pathToFileURL(join(directory, program, 'main.js')).href));
  } catch (error) {
    log('uncaught', error.name);
  }
}
console.log(JSON.stringify(logs));
