// Random TypeScript programs must log the same, whether we or `tsc` compiled them.
// NGC_TEST_SEED=41 runs that seed alone, and NGC_TEST_SEED=100-200 a range. NGC_TEST_SECONDS=600 runs for that long,
// from the first seed on. The inputs of a failure stay in `target/tests/random-programs/`, with `expected/` beside `out/`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { findLinkageErrors } from './support/linkage.ts';
import { PRELUDE, ProgramGenerator } from './support/random/declarations.ts';
import { Random } from './support/random/random.ts';
import { compileValidPrograms } from './support/random/valid-programs.ts';
import { createEmptyDirectory, IS_FULL, ngc, writeFiles } from './support/workspace.ts';

const PROGRAM_COUNT = 25;
const LAYOUTS = [
  { separator: '', terminator: ';' },
  { separator: '', terminator: '\n' },
  { separator: ' ', terminator: '\n' },
  { separator: ' ', terminator: ';\n' },
  { separator: ' /**/ ', terminator: '// end\n' },
];

function* listSeeds() {
  const { NGC_TEST_SEED: range = IS_FULL ? '0-39' : '0-3', NGC_TEST_SECONDS: seconds } = process.env;
  const [first, last = first] = range.split('-').map(Number);
  const deadline = performance.now() + Number(seconds) * 1000;
  for (let seed = first; seconds ? performance.now() < deadline : seed <= last; seed++) yield seed;
}

function getCompilerOptions(seed, random) {
  return {
    target: 'es2022',
    module: 'es2022',
    lib: ['es2015'],
    types: [],
    rootDir: '.',
    outDir: 'out',
    strict: false,
    moduleDetection: 'legacy',
    importHelpers: true,
    isolatedModules: seed % 4 === 3,
    preserveConstEnums: seed % 4 === 3 || random.chance(0.2),
    experimentalDecorators: random.chance(0.7),
    useDefineForClassFields: random.chance(0.5),
    removeComments: random.chance(0.3),
  };
}

function generateProgram(random, index) {
  const files = Object.entries(new ProgramGenerator(random, index).generateFiles());
  return Object.fromEntries(
    files.map(([name, parts]) => [`p${index}/${name}`, { parts, layout: random.pick(LAYOUTS) }]),
  );
}

function runPrograms(directory) {
  const runner = join(import.meta.dirname, 'support/random/run-programs.ts');
  return JSON.parse(execFileSync(process.execPath, [runner, directory], { encoding: 'utf8', maxBuffer: 2 ** 28 }));
}

for (const seed of listSeeds()) {
  await test(`${PROGRAM_COUNT} random programs, seed ${seed}`, (context) => {
    const random = new Random(seed);
    const directory = createEmptyDirectory(`random-programs/${seed}`);
    const compilerOptions = getCompilerOptions(seed, random);
    const programs = Array.from({ length: PROGRAM_COUNT }, (_, index) => generateProgram(random, index));
    const { texts, outputs } = compileValidPrograms(directory, programs, { 'prelude.d.ts': PRELUDE }, compilerOptions);
    // `tsc` itself accepts a few programs for which it writes invalid JavaScript, such as two variables of one name.
    writeFiles(join(directory, 'expected'), outputs);
    const invalid = findLinkageErrors(join(directory, 'expected/out'), new Map()).map((error) => error.split('/')[0]);
    for (const program of invalid)
      fs.rmSync(join(directory, 'expected/out', program), { recursive: true, force: true });
    const files = Object.keys(texts).filter((path) => !invalid.includes(dirname(path)));
    writeFiles(directory, {
      ...texts,
      'tsconfig.json': JSON.stringify({ compilerOptions, files }),
      'package.json': JSON.stringify({ type: 'module' }),
    });
    assert.deepEqual(ngc(directory, '-p', '.', '--noCheck'), { exitCode: 0, printed: '' });

    const [expected, actual] = ['expected/out', 'out'].map((output) => runPrograms(join(directory, output)));
    // An uncaught error mostly comes from a name that `tsc` leaves undefined, which we need not repeat.
    const finished = Object.entries(expected).filter(([, lines]) => !lines.at(-1).startsWith('"uncaught"'));
    assert.ok(finished.length >= PROGRAM_COUNT / 3, `only ${finished.length} programs ran to their end`);
    const differences = finished.flatMap(([program, lines]) => {
      const index = [...lines, undefined].findIndex((line, index) => line !== actual[program][index]);
      return index < 0 ? [] : `${program}, log ${index}\nexpected ${lines[index]}\n  actual ${actual[program][index]}`;
    });
    assert.equal(differences.join('\n\n'), '');
    context.diagnostic(`${finished.length} programs compared`);
    fs.rmSync(directory, { recursive: true });
  });
}
