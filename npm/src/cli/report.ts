// The line that says which compiler a process uses. It goes to stderr, since other programs parse stdout.
import { writeSync } from 'node:fs';

const printedLines = new Set<string>();

/** Rebuilds, entry points and nested builders repeat the same choice, which is printed once. */
function printOnce(line: string): void {
  if (printedLines.has(line)) return;
  printedLines.add(line);
  // Unlike `process.stderr`, this is complete before `process.exit` on every platform.
  writeSync(process.stderr.fd, `${line}\n`);
}

/** The tools would catch an exception, and a watcher would keep running after it. */
function exitIfNativeIsRequired(reason: string): void {
  if (/^(|0|false)$/i.test(process.env.NGC_REQUIRE_NATIVE ?? '')) return;
  printOnce(`Error: NGC_REQUIRE_NATIVE is set, but ngc-native is not used: ${reason}`);
  process.exit(1);
}

export const hasReported = (): boolean => printedLines.size > 0;

export function reportNative(version: string): void {
  printOnce(`Compiling with ngc-native ${version}.`);
}

/** Call it before the official compiler starts. `reason` is a sentence. */
export function reportOfficial(reason: string): void {
  exitIfNativeIsRequired(reason);
  printOnce(`Compiling with the official Angular compiler, not ngc-native: ${reason}`);
}

/** For a run that requested no compiler from a hooked tool. `isFallback` is whether it is expected to compile. */
export function reportUnused(reason: string, isFallback: boolean): void {
  if (isFallback) exitIfNativeIsRequired(reason);
  printOnce(`ngc-native was not used: ${reason}`);
}
