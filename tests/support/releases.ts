// Installs a published Angular release, with the oldest minor version of TypeScript that it supports.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { IS_FULL, ROOT, writeFiles } from './workspace.ts';

/** The releases that are tested besides the checkout's own. */
export const OTHER_RELEASES =
  process.env.NGC_TEST_RELEASES?.split(',') ??
  (IS_FULL ? ['20.0.7', '20.3.36', '21.0.9', '21.2.28', '22.0.8'] : ['21.2.28']);

/** For tests that are too slow to run on other releases in every CI run. `undefined` is the checkout's own release. */
export const SLOW_TEST_RELEASES =
  IS_FULL || process.env.NGC_TEST_RELEASES ? [undefined, ...OTHER_RELEASES] : [undefined];

const PACKAGES = ['animations', 'common', 'compiler', 'compiler-cli', 'core', 'forms', 'platform-browser', 'router'];

/** Returns a path in `target/tests/` below which the release resolves. An earlier installation is reused. */
export function installRelease(version) {
  if (!version) return '.';
  const name = `releases/${version}`;
  const directory = join(ROOT, 'target/tests', name);
  const packages = join(directory, 'node_modules');
  if (!fs.existsSync(packages)) {
    // Test files run in parallel, so each installs in a directory of its own, and the first to finish is kept.
    fs.mkdirSync(directory, { recursive: true });
    const staging = fs.mkdtempSync(`${directory}-`);
    const npm = (...args) => execFileSync('npm', args, { cwd: staging, encoding: 'utf8' });
    const [typescript] = /\d+\.\d+/.exec(
      npm('view', `@angular/compiler-cli@${version}`, 'peerDependencies.typescript'),
    );
    const angular = Object.fromEntries(PACKAGES.map((name) => [`@angular/${name}`, version]));
    const dependencies = { ...angular, rxjs: '7.8.2', tslib: '2.9.1', typescript: `~${typescript}` };
    writeFiles(staging, { 'package.json': JSON.stringify({ private: true, dependencies }) });
    npm('install', '--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--loglevel=error');
    if (!fs.existsSync(packages)) fs.renameSync(join(staging, 'node_modules'), packages);
    fs.rmSync(staging, { recursive: true });
  }
  return name;
}

export const compareVersions = (a, b) => a.localeCompare(b, 'en', { numeric: true });
