// Runs Angular's own compiler and linker in this process. Results are kept under `target/`, by a hash of the inputs.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { ROOT, writeFiles } from './workspace.ts';

const parsedLibraries = new Map();

async function remembered(inputs, produce) {
  const hash = createHash('sha256');
  for (const path of [join(ROOT, 'package-lock.json'), import.meta.filename]) hash.update(fs.readFileSync(path));
  for (const [path, content] of Object.entries(inputs)) hash.update(`${path}\0`).update(content);
  const [folder, entry] = [join(ROOT, 'target/official'), `${hash.digest('hex')}.json`];
  if (fs.existsSync(join(folder, entry))) return JSON.parse(fs.readFileSync(join(folder, entry), 'utf8'));
  const result = await produce();
  writeFiles(folder, { [entry]: JSON.stringify(result) });
  return result;
}

/** The compiler that is installed nearest to the folder. */
const compilerPath = (folder) => createRequire(join(folder, 'any.js')).resolve('@angular/compiler-cli');

async function loadCompiler(folder) {
  const cli = await import(pathToFileURL(compilerPath(folder)).href);
  const fileSystem = new cli.NodeJSFileSystem();
  cli.setFileSystem(fileSystem);
  return { cli, fileSystem };
}

/** A host that keeps outputs in memory and parses each library once for all projects. */
function createHost(cli, options, folder, outputs) {
  const host = cli.createCompilerHost({ options });
  const parse = host.getSourceFile.bind(host);
  host.getSourceFile = (path, language, ...rest) => {
    if (!path.includes('/node_modules/')) return parse(path, language, ...rest);
    const key = `${path} ${language.languageVersion ?? language} ${language.impliedNodeFormat}`;
    if (!parsedLibraries.has(key)) parsedLibraries.set(key, parse(path, language, ...rest));
    return parsedLibraries.get(key);
  };
  host.getCurrentDirectory = () => folder;
  host.writeFile = (path, text) => {
    if (!path.endsWith('.tsbuildinfo')) outputs[relative(folder, path)] = text;
  };
  return host;
}

/**
 * Compiles the project that `files` laid out in `folder`, and writes nothing.
 * Gives { exitCode, printed, outputs, stoppedEarly }, where the last says that a stage of checks was never reached.
 */
export const officialCompile = (folder, files, { checkTypes = true } = {}) =>
  remembered(
    { ...files, [`${compilerPath(folder)} ${checkTypes}`]: fs.readFileSync(compilerPath(folder)) },
    async () => {
      const { cli } = await loadCompiler(folder);
      const { rootNames, options, errors, emitFlags } = cli.readConfiguration(join(folder, 'tsconfig.json'));
      const result = { outputs: {}, stoppedEarly: errors.length > 0 };
      const gatherDiagnostics = (program) => {
        if (!checkTypes)
          return program.getNgStructuralDiagnostics().concat(program.compiler.getNonTemplateDiagnostics());
        const found = [];
        for (const stage of [
          () => [...program.getTsOptionDiagnostics(), ...program.getNgOptionDiagnostics()],
          () => program.getTsSyntacticDiagnostics(),
          () => [...program.getTsSemanticDiagnostics(), ...program.getNgStructuralDiagnostics()],
          () => program.getNgSemanticDiagnostics(),
        ]) {
          if (cli.exitCodeFromResult(found)) result.stoppedEarly = true;
          else found.push(...stage());
        }
        return found;
      };
      const host = createHost(cli, options, folder, result.outputs);
      const compile = () => cli.performCompilation({ rootNames, options, emitFlags, host, gatherDiagnostics });
      const diagnostics = errors.length ? errors : compile().diagnostics;
      const format = {
        getCurrentDirectory: () => folder,
        getCanonicalFileName: (path) => path,
        getNewLine: () => '\n',
      };
      result.printed = stripVTControlCharacters(cli.formatDiagnostics(diagnostics, format));
      result.exitCode = cli.exitCodeFromResult(diagnostics);
      return result;
    },
  );

export const officialLink = (path, options = {}) =>
  remembered({ [JSON.stringify(options)]: fs.readFileSync(path) }, async () => {
    const { cli, fileSystem } = await loadCompiler(ROOT);
    const { createEs2015LinkerPlugin } = await import('@angular/compiler-cli/linker/babel');
    const { transformSync } = await import('@babel/core');
    const logger = new cli.ConsoleLogger(cli.LogLevel.error);
    const plugins = [createEs2015LinkerPlugin({ fileSystem, logger, sourceMapping: false, ...options })];
    const settings = {
      filename: path,
      plugins,
      configFile: false,
      babelrc: false,
      compact: false,
      inputSourceMap: false,
    };
    return transformSync(fs.readFileSync(path, 'utf8'), settings).code;
  });

/** The templates, by name, in which the parser that is installed nearest to `directory` finds an error. */
export async function findOfficialSyntaxErrors(directory, templates) {
  const path = createRequire(compilerPath(directory)).resolve('@angular/compiler');
  const { parseTemplate } = await import(pathToFileURL(path).href);
  return new Set(
    [...templates].filter(([name, text]) => parseTemplate(text, name).errors?.length).map(([name]) => name),
  );
}
