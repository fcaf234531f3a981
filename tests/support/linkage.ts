// Checks that JavaScript outputs parse, and that each name that one imports from another is exported there.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parseSync } from 'oxc-parser';

/** The JavaScript files under `directory`, outside `node_modules`, each with the time of its last change. */
export function listScripts(directory) {
  const entries = fs.globSync('**/*.{js,mjs,cjs}', {
    cwd: directory,
    exclude: ['**/node_modules'],
    withFileTypes: true,
  });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [path, fs.statSync(path).ctimeMs]));
}

/** `earlierScripts` is what `listScripts(directory)` returned before the compiler ran. Returns a line for each error. */
export function findLinkageErrors(directory, earlierScripts) {
  const scripts = listScripts(directory);
  const parsed = new Map();
  const parseScript = (path) =>
    parsed.getOrInsertComputed(path, () =>
      parseSync(path, fs.readFileSync(path, 'utf8'), { showSemanticErrors: true }),
    );

  function resolveSpecifier(importer, specifier) {
    const candidates = ['', '.js', '/index.js'].map((suffix) => join(dirname(importer), specifier + suffix));
    return specifier.startsWith('.') ? candidates.find((path) => scripts.has(path)) : undefined;
  }

  /** A module that is not among the scripts, or that is CommonJS, may export any name. */
  function mayExport(path, name, visited = new Set()) {
    if (!path || !parseScript(path).module.hasModuleSyntax) return true;
    if (visited.has(path)) return false;
    visited.add(path);
    return listExports(path).some(({ exportName, importName, moduleRequest }) =>
      importName.kind === 'AllButDefault'
        ? name !== 'default' && mayExport(resolveSpecifier(path, moduleRequest.value), name, visited)
        : (exportName.name ?? 'default') === name,
    );
  }

  const listExports = (path) => parseScript(path).module.staticExports.flatMap(({ entries }) => entries);

  function listImports(path) {
    const imports = parseScript(path).module.staticImports.flatMap(({ moduleRequest, entries }) =>
      entries.map(({ importName }) => ({ moduleRequest, importName })),
    );
    return [...imports, ...listExports(path)].filter(({ importName }) => ['Name', 'Default'].includes(importName.kind));
  }

  const errors = [];
  for (const [path, changeTime] of scripts) {
    if (earlierScripts.get(path) === changeTime) continue;
    const label = relative(directory, path);
    errors.push(...parseScript(path).errors.map(({ message }) => `${label} does not parse: ${message}`));
    for (const { moduleRequest, importName } of listImports(path)) {
      const name = importName.name ?? 'default';
      if (!mayExport(resolveSpecifier(path, moduleRequest.value), name)) {
        errors.push(`${label} imports '${name}', which '${moduleRequest.value}' does not export`);
      }
    }
  }
  return errors;
}
