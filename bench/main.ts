// `cargo xtask bench`: times each job beside the official tool, and prints a table.
import fs from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { timeApi, timeApplication, timeLibrary, timeServer } from './cli.ts';
import { generate } from './generate.ts';
import { timeConvert, timeLink } from './libraries.ts';
import { remove, ROOT, type Figure, type Row } from './measure.ts';
import { PROJECT_JOBS, timeProject } from './project.ts';
import { timeReferences } from './references.ts';

/** The jobs that bring their own input. Each gets an empty directory and a seed. */
const OTHER_JOBS: Record<string, (directory: string, seed: number) => AsyncGenerator<Row>> = {
  references: timeReferences,
  link: timeLink,
  convert: timeConvert,
  api: timeApi,
  'ng-build': timeApplication,
  'ng-library': timeLibrary,
  'ng-serve': timeServer,
};

const ALL_JOBS = [...PROJECT_JOBS, ...Object.keys(OTHER_JOBS)];
const { values: options, positionals: tsconfigs } = parseArgs({
  allowPositionals: true,
  options: {
    jobs: { type: 'string' },
    sizes: { type: 'string' },
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
  },
});
const jobs = options.jobs?.split(',') ?? (tsconfigs.length ? PROJECT_JOBS : ALL_JOBS);
const sizes = options.sizes?.split(',').map(Number) ?? (tsconfigs.length ? [] : [1, 100, 1000, 10_000]);
const projectJobs = jobs.filter((job) => PROJECT_JOBS.includes(job));
const seed = Number(options.seed);

function createEmptyDirectory(name: string): string {
  const directory = join(ROOT, 'target/bench', name);
  remove(directory);
  fs.mkdirSync(directory, { recursive: true });
  return directory;
}

async function* rows(): AsyncGenerator<Row> {
  for (const size of projectJobs.length ? sizes : []) {
    for (const style of size === 1 ? (['standalone'] as const) : (['standalone', 'ngmodule'] as const)) {
      const directory = createEmptyDirectory(`${style}-${size}`);
      generate(directory, size, style, seed);
      yield* timeProject(
        { name: size === 1 ? 'hello world' : `${size} ${style}`, tsconfig: join(directory, 'tsconfig.json') },
        projectJobs,
      );
    }
  }
  for (const tsconfig of tsconfigs.map((path) => resolve(process.env['NGC_BENCH_DIRECTORY'] ?? '', path))) {
    // Beside the original, so that relative paths and packages lead to the same places.
    const [original, name] = [dirname(tsconfig), basename(dirname(tsconfig))];
    const copy = fs.mkdtempSync(`${original}-bench-`);
    try {
      fs.cpSync(original, copy, {
        recursive: true,
        filter: (path) => !['node_modules', '.git'].includes(basename(path)),
      });
      if (fs.existsSync(join(original, 'node_modules')))
        fs.symlinkSync(join(original, 'node_modules'), join(copy, 'node_modules'), 'junction');
      yield* timeProject({ name, tsconfig: join(copy, basename(tsconfig)) }, projectJobs);
    } finally {
      remove(copy);
    }
  }
  for (const [job, time] of Object.entries(OTHER_JOBS)) {
    if (jobs.includes(job)) yield* time(createEmptyDirectory(job), seed);
  }
}

const unknown = jobs.find((job) => !ALL_JOBS.includes(job));
if (unknown) throw new Error(`There is no job '${unknown}'. The jobs are ${ALL_JOBS.join(', ')}.`);

const cells = (figure?: Figure): string[] => [
  figure?.seconds.toPrecision(3) ?? '',
  figure?.megabytes?.toFixed(0) ?? '',
];
console.log(`${availableParallelism()} cores of ${cpus()[0].model}; seed ${seed}\n`);
console.log('| Input | Job | Ours, s | MB | Official, s | MB | Times as fast | |\n|---|---|--:|--:|--:|--:|--:|---|');
for await (const { input, job, ours, official, note } of rows()) {
  const ratio = official ? (official.seconds / ours.seconds).toFixed(1) : '';
  console.log(`| ${[input, job, ...cells(ours), ...cells(official), ratio, note ?? ''].join(' | ')} |`);
}
