import { createRequire } from 'node:module';

/** The compiler's executable, from the package for this platform. */
export function binary(): string {
  if (process.env.NGC_BINARY) return process.env.NGC_BINARY;
  const name = `ngc-native-${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/${process.platform === 'win32' ? 'ngc.exe' : 'ngc'}`);
  } catch {
    throw new Error(
      `ngc-native needs the package '${name}', which is not installed. Install with optional dependencies, ` +
        'or build the compiler with Cargo and set NGC_BINARY to its path.',
    );
  }
}
