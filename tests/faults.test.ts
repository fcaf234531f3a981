// When something outside the project goes wrong, the build says so, fails, and leaves nothing behind.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { NGC } from '../examples/application.ts';
import { createEmptyDirectory, IS_FULL, writeFiles } from './support/workspace.ts';

const unix = { skip: process.platform === 'win32' };

function project(name, files = {}) {
  const directory = createEmptyDirectory(`faults/${name}`);
  writeFiles(directory, {
    'tsconfig.json': '{ "compilerOptions": { "outDir": "out" } }',
    'a.ts': 'export const a = 1;',
    ...files,
  });
  return directory;
}

function start(directory, { command = NGC, args = [], env = {} } = {}) {
  const child = spawn(command, args, { cwd: directory, env: { ...process.env, ...env } });
  let printed = '';
  child.stderr.on('data', (chunk) => (printed += chunk));
  return { child, ended: once(child, 'close').then(([exitCode]) => ({ exitCode, printed })) };
}

const drafts = (directory) => fs.readdirSync(directory).filter((name) => name.startsWith('.ngc-'));

/** A build whose checker reads its requests and answers none, once that has started and outputs are drafted. */
async function startStuck(name) {
  const directory = project(name, {
    tsc: '#!/bin/sh\necho $$ > starting; mv starting pid; while read -r line; do :; done; rm pid\n',
  });
  fs.chmodSync(join(directory, 'tsc'), 0o755);
  const build = start(directory, { env: { NGC_TSC: join(directory, 'tsc') } });
  const isChecking = () => fs.existsSync(join(directory, 'pid'));
  while (!isChecking() || drafts(directory).length === 0) await sleep(10);
  return { ...build, directory, isChecking };
}

async function assertFails({ ended }, directory, exitCode, message) {
  const result = await ended;
  assert.match(result.printed, message);
  assert.equal(result.exitCode, exitCode);
  assert.ok(!fs.existsSync(join(directory, 'out/a.js')));
  // A process that is killed outright cannot tidy up.
  if (exitCode !== null) assert.deepEqual(drafts(directory), []);
}

test('a missing checker', async () => {
  const directory = project('missing');
  await assertFails(
    start(directory, { env: { NGC_TSC: join(directory, 'none') } }),
    directory,
    2,
    /Cannot start the type checker/,
  );
});

test('a killed checker', unix, async () => {
  const build = await startStuck('killed');
  process.kill(Number(fs.readFileSync(join(build.directory, 'pid'), 'utf8')), 'SIGKILL');
  await assertFails(build, build.directory, 2, /ended before it was done/);
});

test('a silent checker', { skip: unix.skip || !IS_FULL }, async () => {
  const build = await startStuck('silent');
  await assertFails(build, build.directory, 2, /does not answer/);
});

for (const [signal, exitCode, message] of [
  ['SIGINT', 130, /Interrupted/],
  ['SIGTERM', 130, /Interrupted/],
  ['SIGKILL', null, /^$/],
]) {
  test(`${signal} ends the checker too`, { ...unix, timeout: 60_000 }, async () => {
    const build = await startStuck(signal);
    build.child.kill(signal);
    await assertFails(build, build.directory, exitCode, message);
    while (build.isChecking()) await sleep(10);
  });
}

test('an output directory that cannot be made', async () => {
  const directory = project('unwritable', { out: 'a file' });
  await assertFails(start(directory), directory, 2, /Cannot write '.*out'/);
});

test('a write that fails halfway', unix, async () => {
  const directory = project('full', { 'a.ts': `export const a = '${'a'.repeat(100_000)}';` });
  const build = start(directory, {
    command: 'sh',
    args: ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$0" --noCheck', NGC],
  });
  await assertFails(build, directory, 2, /Cannot write '.*a\.js'/);
});

test('a closed pipe', async () => {
  const directory = project('pipe', { 'a.ts': 'export const a: string = 1;' });
  const build = start(directory, { args: ['--format', 'json'] });
  build.child.stdout.destroy();
  await assertFails(build, directory, 2, /pipe/i);
});
