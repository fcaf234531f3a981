#!/usr/bin/env node
// Runs the project's own `ng`, with the compiler in it.
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { hasReported, reportUnused } from '../cli/report.ts';
import '../register.ts';

const require = createRequire(resolve('package.json'));

function findCli(): string {
  try {
    return join(require.resolve('@angular/cli/package.json'), '../bin/ng.js');
  } catch {
    console.error("ng-native runs a project's own Angular CLI, but '@angular/cli' is not installed here.");
    process.exit(1);
  }
}

process.argv[1] = findCli();
// A shell runs these two at startup and on Tab, where a line on stderr would break the prompt.
if (!['completion', '--get-yargs-completions'].includes(process.argv[2])) {
  process.once('exit', () => {
    if (!hasReported()) reportUnused('the command ran no builder.', false);
  });
}
require(process.argv[1]);
