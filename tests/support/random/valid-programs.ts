// Makes random programs valid, by removing the parts that TypeScript reports, and compiles them with it.
import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { createContext, Script } from 'node:vm';
import ts from 'typescript';
import { Hole, renderSource, Unit } from './source-tree.ts';

/** A program that still has errors after this many rounds is left out. */
const MAX_ROUNDS = 12;
const CONFLICT_CODES = [2300, 2323, 2393, 2395, 2451, 2567];

const parsedLibraries = new Map();

const timeoutContext = createContext();
const timeoutScript = new Script('callback()');

function callWithTimeout(callback) {
  timeoutContext.callback = callback;
  return timeoutScript.runInContext(timeoutContext, { timeout: 15_000 });
}

function createProgram(directory, texts, options) {
  const host = ts.createCompilerHost(options);
  const { getSourceFile, fileExists } = host;
  const getText = (path) => texts[relative(directory, path)];
  host.directoryExists = undefined;
  host.fileExists = (path) => getText(path) !== undefined || (path.includes('node_modules') && fileExists(path));
  host.getSourceFile = (path, language) =>
    getText(path) === undefined
      ? parsedLibraries.getOrInsertComputed(path, () => getSourceFile(path, language))
      : ts.createSourceFile(path, getText(path), language, true);
  const rootNames = Object.keys(texts).map((name) => join(directory, name));
  return ts.createProgram({ rootNames, options, host });
}

/** TypeScript accepts such a namespace as a value, though it emits no object for it. */
export function hasOnlyConstEnums(symbol) {
  const isInlined = (node) =>
    ts.isModuleDeclaration(node)
      ? !ts.isInstantiatedModule(node, false)
      : ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumConst(node);
  return Boolean(symbol.flags & ts.SymbolFlags.Namespace && symbol.declarations?.every(isInlined));
}

/** When it merges files, TypeScript can lose track of whether a namespace has only const enums, and emits wrong code. */
function findMisjudgedNamespaces(checker, node) {
  const found = [];
  ts.forEachChild(node, (child) => void found.push(...findMisjudgedNamespaces(checker, child)));
  const symbol = ts.isModuleDeclaration(node) && ts.isIdentifier(node.name) && checker.getSymbolAtLocation(node.name);
  if (symbol?.flags & ts.SymbolFlags.ValueModule && Boolean(symbol.constEnumOnlyModule) !== hasOnlyConstEnums(symbol)) {
    found.push({ start: node.name.getStart(), length: node.name.getWidth() });
  }
  return found;
}

/** Removes the innermost unit around each error that is not about an empty hole, and returns how many errors there are. */
function removeErrors(program, sourceFile, ranges) {
  const syntaxErrors = program.getSyntacticDiagnostics(sourceFile).slice(0, 1);
  const errors = syntaxErrors.length
    ? syntaxErrors
    : [...program.getSemanticDiagnostics(sourceFile), ...findMisjudgedNamespaces(program.getTypeChecker(), sourceFile)];
  const units = ranges.filter(({ part }) => part instanceof Unit);
  const holes = ranges.filter(({ part }) => part instanceof Hole);
  const conflictingNames = new Set();
  for (const error of errors) {
    if (holes.some(({ start, end }) => error.start <= start && end <= error.start + error.length)) continue;
    // Conflicting declarations are all reported, and the first can stay if another one goes.
    const name = sourceFile.text.slice(error.start, error.start + error.length);
    const hasRival = errors.some(
      (other) => other !== error && other.code === error.code && sourceFile.text.startsWith(name, other.start),
    );
    if (CONFLICT_CODES.includes(error.code) && hasRival && !conflictingNames.has(name)) {
      conflictingNames.add(name);
      continue;
    }
    const range =
      units.find(({ start, end }) => start <= error.start && error.start < end) ??
      units.findLast(({ start }) => start <= error.start);
    assert.ok(range, `${sourceFile.fileName}: ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`);
    range.part.isRemoved = true;
  }
  return errors.length;
}

function fillHoles(program, sourceFile, ranges) {
  const holes = ranges.filter(({ part }) => part instanceof Hole);
  for (const { part, start } of holes) {
    part.parts = part.fill(ts.getTokenAtPosition(sourceFile, start), program.getTypeChecker());
  }
  return holes.length;
}

/**
 * `programs` is a list of { [path]: { parts, layout } }, and `fixedTexts` are the files that they share.
 * Returns { texts, outputs }: sources without errors, and the JavaScript that TypeScript emits for them, by path.
 */
export function compileValidPrograms(directory, programs, fixedTexts, compilerOptions) {
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, directory);
  const result = { texts: { ...fixedTexts }, outputs: {} };
  let pending = programs;
  for (let round = 0; pending.length > 0 && round < MAX_ROUNDS; round++) {
    const rendered = pending.map((files) =>
      Object.entries(files).map(([path, { parts, layout }]) => ({ path, ...renderSource(parts, layout) })),
    );
    const texts = Object.fromEntries(rendered.flat().map(({ path, text }) => [path, text]));
    const program = createProgram(directory, { ...fixedTexts, ...texts }, options);
    const getSourceFile = (path) => program.getSourceFile(join(directory, path));
    pending = pending.filter((_, index) => {
      // The first rounds settle which declarations exist.
      const step = round === 2 ? fillHoles : removeErrors;
      try {
        let changeCount = 0;
        for (const { path, ranges } of rendered[index]) {
          changeCount += callWithTimeout(() => step(program, getSourceFile(path), ranges));
        }
        if (round <= 2 || changeCount > 0) return true;
        const outputs = {};
        for (const { path } of rendered[index]) {
          program.emit(getSourceFile(path), (output, code) => (outputs[relative(directory, output)] = code));
        }
        Object.assign(result.outputs, outputs);
        for (const { path, text } of rendered[index]) result.texts[path] = text;
      } catch (error) {
        // TypeScript crashes or hangs on a few programs, which are left out.
        if (
          error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' &&
          !/^ +at .*/m.exec(error.stack)[0].includes('node_modules/typescript/')
        )
          throw error;
      }
      return false;
    });
  }
  return result;
}
