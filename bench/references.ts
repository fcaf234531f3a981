// `ngc -b` on a monorepo, beside the official compiler run on each project in turn.
import { join } from 'node:path';
import { COMPILER_OPTIONS, generate, writeFiles } from './generate.ts';
import { measure, measureSlow, OFFICIAL, OURS, remove, type Figure, type Row } from './measure.ts';

const LIBRARIES = ['one', 'two', 'three', 'four'];
const SIZE = 100;

export async function* timeReferences(directory: string, seed: number): AsyncGenerator<Row> {
  const projects = [...LIBRARIES, 'app'];
  for (const [index, name] of projects.entries()) {
    generate(join(directory, name), SIZE, 'standalone', seed + index);
    const needed = name === 'app' ? LIBRARIES : [];
    // The official compiler ignores `references`, so the app imports the libraries' outputs.
    const references = needed.map((library) => ({ path: `../${library}` }));
    writeFiles(join(directory, name), {
      'tsconfig.json': JSON.stringify({
        compilerOptions: { ...COMPILER_OPTIONS, composite: true },
        include: ['src'],
        references,
      }),
      'src/index.ts':
        needed
          .map((library) => `export { Part0 as ${library} } from '../../${library}/out/feature-0/part-0';\n`)
          .join('') || 'export {};',
    });
  }
  const clean = (): void => projects.forEach((name) => remove(join(directory, name, 'out')));
  const command = [...OURS, '-b', 'app'];
  const [cold, current] = [await measure(command, directory, clean), await measure(command, directory)];
  const official: Figure = { seconds: 0 };
  for (const name of projects) {
    const { seconds, megabytes = 0 } = await measureSlow([...OFFICIAL, '-p', name], directory);
    official.seconds += seconds;
    official.megabytes = Math.max(official.megabytes ?? 0, megabytes) || undefined;
  }
  const input = `${projects.length} projects of ${SIZE}`;
  yield { input, job: '-b', ours: cold, official };
  yield { input, job: '-b, nothing changed', ours: current, official };
}
