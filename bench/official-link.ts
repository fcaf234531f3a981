// `node official-link.ts PACKAGE OUT`: what the Angular CLI does to each bundle of a package, without source maps.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const { ConsoleLogger, LogLevel, NodeJSFileSystem } = require('@angular/compiler-cli');
const { createEs2015LinkerPlugin } = require('@angular/compiler-cli/linker/babel');
const { transformSync } = require('@babel/core');

const [directory, out] = process.argv.slice(2);
const settings = {
  fileSystem: new NodeJSFileSystem(),
  logger: new ConsoleLogger(LogLevel.error),
  sourceMapping: false,
};
for (const path of fs.globSync('**/*.{js,mjs}', { cwd: directory })) {
  const filename = join(directory, path);
  const text = fs.readFileSync(filename, 'utf8');
  if (!text.includes('ɵɵngDeclare')) continue;
  const plugins = [createEs2015LinkerPlugin(settings)];
  const { code } = transformSync(text, {
    filename,
    plugins,
    configFile: false,
    babelrc: false,
    compact: false,
    inputSourceMap: false,
  });
  fs.mkdirSync(dirname(join(out, path)), { recursive: true });
  fs.writeFileSync(join(out, path), code);
}
