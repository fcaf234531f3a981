// Workspaces made by `ng new`, with the packed compiler installed. They lie outside the checkout, so that they find
// none of its packages.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { pack } from '../../npm/pack.ts';

const ROOT = join(import.meta.dirname, '../..');

const list = (specifiers: string): string[] => specifiers.split(' ');
const each = (names: string, version: string): string[] =>
  names.split(' ').map((name) => `@angular/${name}@${version}`);
const framework = (version: string): string[] =>
  each('common compiler compiler-cli core forms localize platform-browser platform-server router', version);

const COMMON = ['rxjs@7.8.2', 'tslib@2.9.1', 'express@5.3.0', '@types/express@5', '@types/node@22'];

/** The first and the latest release of the tools in each major version, by the version of @angular/build. */
const PACKAGES = {
  '20.0': [
    ...framework('20.0.0'),
    ...each('build cli ssr', '20.0.0'),
    ...list('ng-packagr@20.0.0 typescript@5.8.3 zone.js@0.15.1'),
  ],
  '20.3': [
    ...framework('20.3.36'),
    ...each('build cli ssr', '20.3.43'),
    ...list('ng-packagr@20.3.2 typescript@5.9.3 zone.js@0.15.1'),
  ],
  '21.0': [...framework('21.0.0'), ...each('build cli ssr', '21.0.0'), ...list('ng-packagr@21.0.0 typescript@5.9.3')],
  '21.2': [
    ...framework('21.2.28'),
    ...each('build ssr', '21.2.35'),
    ...list('@angular/cli@21.2.34 ng-packagr@21.2.7 typescript@5.9.3'),
  ],
  '22.0': [...framework('22.0.0'), ...each('build cli ssr', '22.0.0'), ...list('ng-packagr@22.0.0 typescript@6.0.3')],
  '22.3': [
    ...framework('22.3.5'),
    ...each('cdk material', '22.3.7'),
    ...each('build cli ssr', '22.3.3'),
    ...list('ng-packagr@22.3.0 typescript@6.0.3 vitest@5.1.2 jsdom@31.3.0 less@4'),
  ],
};

export type Release = keyof typeof PACKAGES;
export const LATEST_RELEASE: Release = '22.3';
export const RELEASES = Object.keys(PACKAGES) as Release[];

export interface Result {
  exitCode: number | null;
  /** Both streams. */
  printed: string;
  stdout: string;
}

/** A directory, and the commands of the packages above it. */
export class Workspace {
  directory: string;
  #environment: NodeJS.ProcessEnv;

  constructor(directory: string, packages: string = directory) {
    this.directory = directory;
    const own = Object.entries(process.env).filter(([name]) => !/^(NGC|NODE_TEST)/.test(name));
    const PATH = [join(packages, 'node_modules/.bin'), process.env['PATH']].join(delimiter);
    this.#environment = { ...Object.fromEntries(own), PATH, NG_CLI_ANALYTICS: 'false', NO_COLOR: '1' };
  }

  try(command: string, variables: NodeJS.ProcessEnv = {}): Result {
    const [program, ...args] = command.split(' ');
    const env = { ...this.#environment, ...variables };
    const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: this.directory, env, encoding: 'utf8' });
    if (error) throw error;
    return { exitCode: status, printed: stripVTControlCharacters(stdout + stderr), stdout };
  }

  run(command: string, variables?: NodeJS.ProcessEnv): string {
    const { exitCode, printed } = this.try(command, variables);
    if (exitCode !== 0) throw new Error(`\`${command}\` failed in ${this.directory}\n${printed}`);
    return printed;
  }

  start(command: string, variables: NodeJS.ProcessEnv = {}): Running {
    const [program, ...args] = command.split(' ');
    return new Running(spawn(program, args, { cwd: this.directory, env: { ...this.#environment, ...variables } }));
  }

  read(path: string): string {
    return fs.readFileSync(join(this.directory, path), 'utf8');
  }

  write(path: string, text: string): void {
    fs.mkdirSync(join(this.directory, path, '..'), { recursive: true });
    fs.writeFileSync(join(this.directory, path), text);
  }

  /** Gives a function that undoes it. */
  edit(path: string, from: string | RegExp, to: string): () => void {
    const before = this.read(path);
    if (before.replace(from, to) === before) throw new Error(`${path} has no ${from}`);
    this.write(path, before.replace(from, to));
    return () => this.write(path, before);
  }

  editJson(path: string, change: (json: any) => void): void {
    const json = JSON.parse(this.read(path).replace(/^\/\*.*/gm, ''));
    change(json);
    this.write(path, JSON.stringify(json, null, 2));
  }
}

export class Running {
  #child: ChildProcess;
  #unread = '';

  constructor(child: ChildProcess) {
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (this.#unread += text));
  }

  /** Gives what was printed from the last match up to this one. */
  async until(pattern: RegExp): Promise<string> {
    const deadline = Date.now() + 300_000;
    while (!pattern.test(this.#unread)) {
      if (this.#child.exitCode !== null || Date.now() > deadline) throw new Error(`No ${pattern} in:\n${this.#unread}`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    const printed = this.#unread;
    this.#unread = '';
    return stripVTControlCharacters(printed);
  }

  async stop(): Promise<void> {
    if (this.#child.exitCode === null && this.#child.kill()) await once(this.#child, 'exit');
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Installs Angular's tools, which stay for later runs, and the tarballs of this executable. */
export function install(release: Release, executable: string, extraPackages: string[] = []): Workspace {
  const packages = [...PACKAGES[release], ...COMMON, ...extraPackages];
  const key = createHash('sha256').update(`${ROOT}${packages}`).digest('hex').slice(0, 12);
  const tools = new Workspace(join(fs.realpathSync(tmpdir()), `ngc-native-cli-${release}-${key}`));
  const npmInstall = 'npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund --prefer-offline';
  if (!fs.existsSync(join(tools.directory, 'package-lock.json'))) {
    tools.write('package.json', '{}');
    tools.run(`${npmInstall} ${packages.join(' ')}`);
  }
  // npm would take a package of the same version for the same package.
  for (const old of fs.globSync('node_modules/ngc-native*', { cwd: tools.directory }))
    fs.rmSync(join(tools.directory, old), { recursive: true });
  const tarballs = pack(executable, tools.directory).map((path) => `.${path.slice(tools.directory.length)}`);
  tools.run(`${npmInstall} --no-save ${tarballs.join(' ')}`);
  return tools;
}

/** The project is named `app`. */
export function ngNew(tools: Workspace, name: string, flags: string): Workspace {
  fs.rmSync(join(tools.directory, name), { recursive: true, force: true });
  tools.run(`ng new app --directory ${name} --defaults --skip-install --skip-git --style scss ${flags}`);
  const workspace = new Workspace(join(tools.directory, name), tools.directory);
  workspace.editJson('angular.json', (json) => (json.cli = { cache: { enabled: false } }));
  return workspace;
}
