// Reads a JSON list of stylesheets, and prints what becomes of each. `preprocess.rs` runs it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

type Compiled = { css: string; loaded: string[] };
/** Lines and columns count from zero. */
type Failed = { message: string; file?: string; line?: number; column?: number };
type Outcome = { compiled: Compiled } | { failed: Failed } | { missing: { package: string } };

const pathOf = (url?: URL): string | undefined => (url?.protocol === 'file:' ? fileURLToPath(url) : undefined);

/** The first of the packages that can be loaded from the stylesheet's directory. */
function load(path: string, ...names: string[]): any {
  const require = createRequire(path);
  for (const name of names) {
    try {
      return require(name);
    } catch (error: any) {
      if (error.code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
}

const packageDirectories = (path: string): string[] => createRequire(path).resolve.paths('package') ?? [];

function compileSass(path: string): Outcome {
  const sass = load(path, 'sass', 'sass-embedded');
  if (!sass) return { missing: { package: 'sass' } };
  try {
    const importers = sass.NodePackageImporter ? [new sass.NodePackageImporter(dirname(path))] : [];
    const { css, loadedUrls } = sass.compile(path, { loadPaths: packageDirectories(path), importers, charset: false });
    return { compiled: { css, loaded: loadedUrls.map(pathOf).filter(Boolean) } };
  } catch ({ sassMessage, message, span }: any) {
    return {
      failed: {
        message: sassMessage ?? message,
        file: pathOf(span?.url),
        line: span?.start.line,
        column: span?.start.column,
      },
    };
  }
}

async function compileLess(path: string): Promise<Outcome> {
  const less = load(path, 'less');
  if (!less) return { missing: { package: 'less' } };
  try {
    const { css, imports } = await less.render(readFileSync(path, 'utf8'), {
      filename: path,
      paths: packageDirectories(path),
    });
    return { compiled: { css, loaded: imports } };
  } catch ({ message, filename, line, column }: any) {
    return {
      failed: { message, file: filename, line: line ? line - 1 : undefined, column: column >= 0 ? column : undefined },
    };
  }
}

const outcomes: Outcome[] = [];
for (const path of JSON.parse(await text(process.stdin)) as string[]) {
  outcomes.push(path.endsWith('.less') ? await compileLess(path) : compileSass(path));
}
process.stdout.write(JSON.stringify(outcomes));
