// Makes the two npm packages: `ngc-native`, and the one with this platform's executable.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

const readJson = (path: string): any => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

/** Gives the paths of the tarballs. */
export function pack(executable: string, destination: string): string[] {
  const version = execFileSync(executable, ['--version'], { encoding: 'utf8' }).match(/\d\S*/)![0];
  const { license, ...manifest } = readJson('npm/package.json');
  const platform = `${process.platform}-${process.arch}`;
  const native = {
    name: `${manifest.name}-${platform}`,
    description: `The executable of ${manifest.name} for ${platform}`,
    os: [process.platform],
    cpu: [process.arch],
    // The checker alone, without the `typescript` package, which would take over the project's `tsc`.
    dependencies: { [`@typescript/typescript-${platform}`]: readJson('node_modules/typescript7/package.json').version },
    preferUnplugged: true,
  };

  const write = (manifest: object, fill: (directory: string) => void): string => {
    const directory = mkdtempSync(join(tmpdir(), 'ngc-pack-'));
    try {
      writeFileSync(join(directory, 'package.json'), JSON.stringify({ ...manifest, version, license }, null, 2));
      cpSync(join(ROOT, 'LICENSE'), join(directory, 'LICENSE'));
      fill(directory);
      const printed = execFileSync('npm', ['pack', '--json', '--loglevel=error'], {
        cwd: directory,
        shell: process.platform === 'win32',
        encoding: 'utf8',
      });
      const [{ filename }] = JSON.parse(printed);
      cpSync(join(directory, filename), join(destination, filename));
      return join(destination, filename);
    } finally {
      rmSync(directory, { recursive: true });
    }
  };
  const compile = (directory: string): void => {
    const tsc = join(ROOT, 'node_modules/typescript7/bin/tsc');
    execFileSync(process.execPath, [tsc, '--project', join(ROOT, 'npm'), '--outDir', join(directory, 'lib')], {
      stdio: 'inherit',
    });
    cpSync(join(ROOT, 'docs/angular-cli.md'), join(directory, 'README.md'));
  };
  mkdirSync(destination, { recursive: true });
  return [
    write({ ...manifest, optionalDependencies: { [native.name]: version } }, compile),
    write(native, (directory) => cpSync(executable, join(directory, `ngc${extname(executable)}`))),
  ];
}

if (import.meta.main) console.log(pack(resolve(process.argv[2]), join(ROOT, 'dist')).join('\n'));
