// `cargo xtask demo`: builds the reading list, shows what the compiler made of one component, and serves the page.
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { bundle, compile, linkAngular, READING_LIST, ROOT, serve } from './application.ts';

const work: string = join(ROOT, 'target/demo');
const [compiled, scripts]: string[] = ['compiled', 'scripts'].map((name) => join(work, name));

async function timed<T>(what: string, step: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await step();
  console.log(`${what} in ${Math.round(performance.now() - start)} ms`);
  return result;
}

function show(path: string): void {
  console.log(`\n──── ${relative(ROOT, path)}\n${fs.readFileSync(path, 'utf8')}`);
}

fs.rmSync(work, { recursive: true, force: true });
await timed('Checked and compiled the application', () => compile(READING_LIST, compiled));
const libraries = await timed("Linked Angular's packages", () => linkAngular(join(work, 'linked')));
await timed('Bundled with esbuild', () => bundle(join(compiled, 'main.js'), scripts, libraries));
show(join(READING_LIST, 'src/books/progress.ts'));
show(join(compiled, 'books/progress.js'));

if (process.stdin.isTTY) {
  const site = await serve(scripts, fs.readFileSync(join(READING_LIST, 'index.html'), 'utf8'));
  const terminal = createInterface(process.stdin, process.stdout);
  await terminal.question(`The reading list is at ${site.url}\nPress Enter to stop. `);
  terminal.close();
  site.close();
} else {
  console.log(`The bundle is in ${relative(ROOT, scripts)}. In a terminal, this command also serves it.`);
}
