// Takes an application from its sources to a page: compile, link the libraries, bundle, serve.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative } from 'node:path';
import { build, type Plugin } from 'esbuild';

export const ROOT: string = join(import.meta.dirname, '..');
export const NGC: string = process.env['NGC'] ?? join(ROOT, 'target/debug/ngc');
export const READING_LIST: string = join(import.meta.dirname, 'reading-list');

const ANGULAR: string = join(ROOT, 'node_modules/@angular');

/** Checks and compiles the project in `directory`, and writes JavaScript to `outDir`. */
export function compile(directory: string, outDir: string): void {
  execFileSync(NGC, ['-p', directory, '--outDir', outDir], { stdio: 'inherit' });
}

/** Angular's packages are published half compiled. This finishes them into `outDir`, and leaves the originals alone. */
export function linkAngular(outDir: string): Plugin {
  execFileSync(NGC, ['link', ANGULAR, '--outDir', outDir], { stdio: 'inherit' });
  return {
    name: 'linked',
    setup(bundler) {
      bundler.onLoad({ filter: /@angular.*\.mjs$/ }, ({ path }) => {
        const linked = join(outDir, relative(ANGULAR, path));
        return fs.existsSync(linked) ? { contents: fs.readFileSync(linked) } : undefined;
      });
    },
  };
}

/** Each dynamic import becomes a file of its own, which is what lets `@defer` load code late. */
export async function bundle(entry: string, outdir: string, libraries: Plugin): Promise<void> {
  await build({ entryPoints: [entry], outdir, bundle: true, splitting: true, format: 'esm', plugins: [libraries] });
}

export interface Site {
  url: string;
  close(): void;
}

/** Serves the scripts in a directory to this machine only. Any other path gets the page, for the router to handle. */
export async function serve(scripts: string, page: string): Promise<Site> {
  const files = new Map(fs.readdirSync(scripts).map((name) => [`/${name}`, fs.readFileSync(join(scripts, name))]));
  const server = createServer((request, response) => {
    const script = files.get(request.url ?? '');
    response.setHeader('Content-Type', `${script ? 'text/javascript' : 'text/html'}; charset=utf-8`);
    response.end(script ?? page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
