// Compares a build with that of the project's own `tsc`, for projects without Angular code.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { diagnosticDifferences, outputDifferences } from './compare.ts';
import { ngc, ROOT, writeFiles } from './workspace.ts';

/** TypeScript 6's errors for deprecated options, which we accept. */
const DEPRECATION_CODES = [5101, 5107];

const parsedLibraries = new Map();

function installTypeScript(version) {
  if (version === '6.0') return join(ROOT, 'node_modules/typescript');
  const source = join(ROOT, 'tests/typescript');
  const lockHash = hash('sha256', fs.readFileSync(join(source, 'package-lock.json'))).slice(0, 12);
  const directory = join(ROOT, `target/typescript-${lockHash}`);
  if (!fs.existsSync(directory)) {
    // Test files run in parallel, so the installation appears at once or not at all.
    const staging = fs.mkdtempSync(`${directory}-`);
    fs.cpSync(source, staging, { recursive: true });
    execFileSync('npm', ['ci', '--ignore-scripts', '--loglevel=error'], { cwd: staging });
    try {
      fs.renameSync(staging, directory);
    } catch (error) {
      fs.rmSync(staging, { recursive: true });
      if (!fs.existsSync(directory)) throw error;
    }
  }
  return join(directory, `node_modules/typescript-${version}`);
}

/** Writes a project that has TypeScript `version` installed. A file whose content is `{ symlink }` becomes one. */
export function createProject(directory, version, { options, config, files }) {
  const compilerOptions = {
    target: 'es2022',
    module: 'es2022',
    moduleResolution: 'bundler',
    lib: ['es2022'],
    types: [],
    skipLibCheck: true,
    rootDir: 'src',
    outDir: 'out',
    ...options,
  };
  const entries = Object.entries({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['src/main.ts'], ...config }),
    'node_modules/typescript': { symlink: installTypeScript(version) },
    ...files,
  });
  for (const [path, content] of entries) {
    fs.mkdirSync(dirname(join(directory, path)), { recursive: true });
    if (content.symlink) fs.symlinkSync(content.symlink, join(directory, path));
    else writeFiles(directory, { [path]: typeof content === 'string' ? content : JSON.stringify(content) });
  }
}

/** Compiles the project with its own TypeScript, and writes nothing. */
export function compileWithTypeScript(directory) {
  const ts = createRequire(join(directory, 'index.js'))('typescript');
  const config = ts.getParsedCommandLineOfConfigFile(join(directory, 'tsconfig.json'), {}, ts.sys);
  const host = { ...ts.createCompilerHost(config.options), getCurrentDirectory: () => directory };
  const parse = host.getSourceFile;
  host.getSourceFile = (path, language) => {
    if (!path.startsWith(host.getDefaultLibLocation())) return parse(path, language);
    return parsedLibraries.getOrInsertComputed(path, () => parse(path, language));
  };
  const program = ts.createProgram({ rootNames: config.fileNames, options: config.options, host });
  const all = [...config.errors, ...ts.getPreEmitDiagnostics(program)];
  const diagnostics = all.filter(({ code }) => !DEPRECATION_CODES.includes(code));
  const outputs = {};
  if (diagnostics.length === 0) program.emit(undefined, (path, text) => (outputs[relative(directory, path)] = text));
  const printed = stripVTControlCharacters(ts.formatDiagnosticsWithColorAndContext(diagnostics, host));
  return { exitCode: diagnostics.length > 0 ? 1 : 0, printed, outputs };
}

/** The differences between the `expected` result and our build with `flags`, as text. */
export function findDifferences(directory, expected, ...flags) {
  fs.rmSync(join(directory, 'out'), { recursive: true, force: true });
  const actual = ngc(directory, ...flags);
  return [...diagnosticDifferences(expected, actual), ...outputDifferences(expected.outputs, directory)].join('\n');
}
