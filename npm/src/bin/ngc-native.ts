#!/usr/bin/env node
// Runs the compiler's own command line.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { binary } from '../binary.ts';

function fail(error: Error): void {
  console.error(error.message);
  process.exit(2);
}

try {
  const child = spawn(binary(), process.argv.slice(2), { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('error', fail).on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
} catch (error) {
  fail(error as Error);
}
