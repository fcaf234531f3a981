// Angular's tools start esbuild once for each stylesheet, which costs more than the work itself. This gathers those
// calls into a few, and gives each caller its part of the result.
import { isAbsolute, parse, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';

/** The parts of esbuild's API that are used here. */
interface Options {
  entryPoints?: unknown;
  absWorkingDir: string;
  metafile?: boolean;
  write?: boolean;
}

interface Imports {
  imports: { path: string }[];
}

interface Result {
  warnings: unknown[];
  outputFiles: { path: string }[];
  metafile: { inputs: Record<string, Imports>; outputs: Record<string, Imports & { entryPoint?: string }> };
}

type Build = (options: Options) => Promise<Result>;

interface Call {
  entry: string;
  options: Options;
  build: Build;
  settle(result: Promise<Result> | Result): void;
}

/** Set only while `bundleTogether` starts its calls. */
let gathered: Call[] | undefined;
let isOneOff = false;

/** For the method that calls esbuild. In watch mode, each stylesheet's own run must note the files that it reads. */
export function notingOneOffs<Result>(bundle: (...options: unknown[]) => Result): typeof bundle {
  return function (this: { incremental?: boolean }, ...options) {
    isOneOff = !this.incremental;
    try {
      return bundle.apply(this, options);
    } finally {
      isOneOff = false;
    }
  };
}

export function gathering(build: Build): Build {
  return (options) => {
    const [calls, [entry, ...others]] = [gathered, Array.isArray(options.entryPoints) ? options.entryPoints : []];
    // An inline style has a plugin of its own, and no path.
    const isFile = typeof entry === 'string' && isAbsolute(entry) && others.length === 0;
    if (!calls || !isOneOff || !isFile || !options.metafile || options.write !== false) return build(options);
    return new Promise((settle) => calls.push({ entry, options, build, settle }));
  };
}

/** `start` asks for the stylesheets of one project, so their options differ in nothing but the entry point. */
export async function bundleTogether<T>(start: () => Promise<T>): Promise<T> {
  // A turn of its own, in which no other project's calls are made. The tick comes when its promises have all run.
  await setImmediate();
  const calls: Call[] = (gathered = []);
  process.nextTick(() => {
    gathered = undefined;
    batches(calls).forEach(run);
  });
  return start();
}

/** An output is named after its entry, so files of the same name go into different batches. */
function batches(calls: Call[]): Call[][] {
  const [all, counts] = [[] as Call[][], new Map<string, number>()];
  for (const call of calls) {
    const name = parse(call.entry).name.toLowerCase();
    const index = counts.get(name) ?? 0;
    counts.set(name, index + 1);
    (all[index] ??= []).push(call);
  }
  return all;
}

async function run(calls: Call[]): Promise<void> {
  const [{ build, options, settle }] = calls;
  if (calls.length === 1) return settle(build(options));
  // After an error each is built alone, so that the tool learns which have failed.
  const whole = await build({ ...options, entryPoints: calls.map(({ entry }) => entry) }).catch(() => undefined);
  const parts = whole ? split(whole, options.absWorkingDir) : new Map<string, Result>();
  // So too if an entry has gone by another path, as one behind a link does.
  const isSplit = calls.every(({ entry }) => parts.has(entry));
  for (const call of calls) call.settle(isSplit ? parts.get(call.entry)! : build(call.options));
}

/** By entry point. The first has all the warnings, which the tools only list. */
function split({ outputFiles, metafile, warnings, ...rest }: Result, directory: string): Map<string, Result> {
  const files = new Map(outputFiles.map((file) => [file.path, file]));
  const parts = new Map<string, Result>();
  for (const [path, { entryPoint }] of Object.entries(metafile.outputs)) {
    if (!entryPoint) continue;
    const outputs = reached(metafile.outputs, [`${path}.map`, path]);
    parts.set(resolve(directory, entryPoint), {
      ...rest,
      warnings: parts.size === 0 ? warnings : [],
      // The tools rename them, and an image may be in several parts.
      outputFiles: Object.keys(outputs).map((output) => ({ ...files.get(resolve(directory, output))! })),
      metafile: { inputs: reached(metafile.inputs, [entryPoint]), outputs },
    });
  }
  return parts;
}

function reached<File extends Imports>(all: Record<string, File>, roots: string[]): Record<string, File> {
  const paths = new Set(roots);
  for (const path of paths) all[path]?.imports.forEach((imported) => paths.add(imported.path));
  return Object.fromEntries([...paths].filter((path) => path in all).map((path) => [path, all[path]]));
}
