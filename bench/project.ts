// The jobs that are timed on each project: cold builds, a check of one file, and rebuilds.
import { once } from 'node:events';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  measure,
  measureSlow,
  median,
  memoryOf,
  OFFICIAL,
  OURS,
  remove,
  start,
  type Figure,
  type Row,
} from './measure.ts';

export const PROJECT_JOBS: string[] = ['build', 'check', 'cache', 'watch'];

const WATCH_EDITS = 500;

export interface Project {
  name: string;
  /** It is edited, so it must be a copy. */
  tsconfig: string;
}

/** Changes a file, differently for each number. */
type Edit = (number: number) => void;

/** Finds a component, and ways to edit its template and the body of a method without changing its typings. */
function findEdits(directory: string): { source: string; edits: Record<string, Edit> } {
  const paths = fs.globSync('**/*.ts', { cwd: directory, exclude: ['**/node_modules', '**/*.d.ts'] }).toSorted();
  const method = /\)(: void|: Promise<void>) \{\n/;
  const template = /templateUrl: ['"](.+?)['"]|template: `/;
  const sources = paths.map((path) => ({
    source: join(directory, path),
    text: fs.readFileSync(join(directory, path), 'utf8'),
  }));
  const components = sources.filter(({ text }) => method.test(text) && template.test(text));
  if (!components.length) throw new Error(`No component in ${directory} has a method to edit.`);
  const { source, text } = components[components.length >> 1];
  const address = template.exec(text)?.[1];
  const [markup, before] = address ? [join(dirname(source), address), /^/] : [source, template];
  const original = fs.readFileSync(markup, 'utf8');
  return {
    source,
    edits: {
      template: (number) => fs.writeFileSync(markup, original.replace(before, `$&<i>${number}</i>`)),
      'method body': (number) => fs.writeFileSync(source, text.replace(method, `$&void ${number};\n`)),
    },
  };
}

/** The median time from saving a file to the end of its build, and memory after the first edits and after all. */
async function timeWatch(
  command: string[],
  directory: string,
  edits: Edit[],
  count: number,
): Promise<{ figures: Figure[]; growth: string }> {
  const child = start([...command, '--watch'], directory);
  let printed = '';
  child.stderr?.on('data', (text) => (printed += text));
  const build = async (): Promise<void> => {
    while (!printed.includes('Watching for file changes'))
      await once(child.stderr!, 'data', { signal: AbortSignal.timeout(1_800_000) });
    if (!printed.includes('Compilation complete')) throw new Error(printed.slice(0, 2000));
    printed = '';
  };
  const resident = (): number => memoryOf(child.pid ?? 0, 'VmRSS').reduce((sum, [, size]) => sum + size, 0);
  try {
    await build();
    // The official watcher says that it is watching a little before it is.
    await new Promise((resolve) => setTimeout(resolve, 3000));
    const [figures, sizes]: [Figure[], number[]] = [[], []];
    for (const edit of edits) {
      const times: number[] = [];
      for (let number = 0; number < count; number++) {
        const began = performance.now();
        edit(sizes.length);
        await build();
        times.push((performance.now() - began) / 1000);
        sizes.push(resident());
      }
      figures.push({ seconds: median(times), megabytes: resident() || undefined });
    }
    const fifth = Math.ceil(sizes.length / 5);
    const [early, late] = [sizes.slice(fifth, 2 * fifth), sizes.slice(-fifth)].map((part) => median(part).toFixed(0));
    return { figures, growth: `${early} MB in the second fifth of ${sizes.length} edits, ${late} MB in the last` };
  } finally {
    child.kill();
  }
}

export async function* timeProject({ name: input, tsconfig }: Project, jobs: string[]): AsyncGenerator<Row> {
  const directory = dirname(tsconfig);
  const out = join(directory, 'out');
  const flags = ['-p', basename(tsconfig), '--outDir', out];
  const ours = [...OURS, ...flags];
  const clean = (): void => remove(out);
  // The official compiler has no quicker way to do any of these than a whole build.
  const official = jobs.some((job) => job !== 'watch')
    ? await measureSlow([...OFFICIAL, ...flags], directory)
    : undefined;

  if (jobs.includes('build')) {
    yield { input, job: 'build', ours: await measure(ours, directory, clean), official };
    const unchecked = [...ours, '--noCheck', '--declaration', 'false'];
    yield { input, job: 'build, unchecked', ours: await measure(unchecked, directory, clean), official };
  }
  if (jobs.every((job) => job === 'build')) return;
  const { source, edits } = findEdits(directory);
  if (jobs.includes('check')) {
    yield {
      input,
      job: 'check one file',
      ours: await measure([...OURS, 'check', source, ...flags], directory),
      official,
    };
  }
  if (jobs.includes('cache')) {
    const cached = [...ours, '--incremental'];
    yield { input, job: 'cache, nothing changed', ours: await measure(cached, directory), official };
    let number = 0;
    yield {
      input,
      job: 'cache, method body',
      ours: await measure(cached, directory, () => edits['method body'](number++)),
      official,
    };
  }
  if (jobs.includes('watch')) {
    const theirs = await timeWatch([...OFFICIAL, ...flags], directory, Object.values(edits), 3);
    const { figures, growth } = await timeWatch(ours, directory, Object.values(edits), WATCH_EDITS / 2);
    for (const [index, kind] of Object.keys(edits).entries()) {
      yield {
        input,
        job: `watch, ${kind}`,
        ours: figures[index],
        official: theirs.figures[index],
        note: index ? growth : undefined,
      };
    }
  }
}
