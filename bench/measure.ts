// Wall time and peak memory of a command and of the processes that it starts.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';

export const ROOT: string = join(import.meta.dirname, '..');
export const OURS: string[] = [process.env['NGC'] ?? join(ROOT, 'target/release/ngc')];
export const OFFICIAL: string[] = [
  process.execPath,
  '--max-old-space-size=16384',
  join(ROOT, 'node_modules/@angular/compiler-cli/bundles/src/bin/ngc.js'),
];

export interface Figure {
  seconds: number;
  /** The sum of each process's peak. Absent where there is no `/proc`. */
  megabytes?: number;
}

export interface Row {
  input: string;
  job: string;
  ours: Figure;
  official?: Figure;
  note?: string;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export function start([program, ...args]: string[], cwd: string): ChildProcess {
  // The official compiler does not run Sass either.
  return spawn(program, args, {
    cwd,
    env: { ...process.env, NGC_RAW_STYLES: 'true' },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

/** A field of `/proc/PID/status`, in megabytes, for a process and each of its descendants. */
export function memoryOf(pid: number, field: 'VmHWM' | 'VmRSS'): [pid: number, megabytes: number][] {
  try {
    const size = new RegExp(`${field}:\\s*(\\d+)`).exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'));
    const lists = fs
      .readdirSync(`/proc/${pid}/task`)
      .map((thread) => fs.readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8'));
    const children = lists
      .join(' ')
      .split(' ')
      .filter(Boolean)
      .flatMap((child) => memoryOf(Number(child), field));
    return size ? [[pid, Number(size[1]) / 1024], ...children] : children;
  } catch {
    // It has just ended, or this is not Linux.
    return [];
  }
}

async function runOnce(command: string[], cwd: string, sampleEvery?: number): Promise<Figure> {
  const child = start(command, cwd);
  // From when the program runs, since forking Node takes milliseconds that are neither tool's.
  const began = performance.now();
  const peaks = new Map<number, number>();
  const sample = (): void => memoryOf(child.pid ?? 0, 'VmHWM').forEach(([pid, size]) => peaks.set(pid, size));
  const sampler = sampleEvery ? setInterval(sample, sampleEvery) : undefined;
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (printed += text));
  const [status] = await once(child, 'close');
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampler);
  if (status !== 0) throw new Error(`${command.join(' ')} failed in ${cwd}\n${printed.slice(0, 2000)}`);
  return { seconds, megabytes: peaks.size ? [...peaks.values()].reduce((a, b) => a + b) : undefined };
}

/** One run, since these take long enough to be steady. */
export const measureSlow = (command: string[], cwd: string): Promise<Figure> => runOnce(command, cwd, 50);

/** The median of five runs, or of as many as fill a second. Memory is sampled in one more, which that would slow. */
export async function measure(command: string[], cwd: string, prepare: () => void = () => {}): Promise<Figure> {
  const run = (sampleEvery?: number): Promise<Figure> => (prepare(), runOnce(command, cwd, sampleEvery));
  const times: number[] = [];
  while (times.length < 5 || times.reduce((a, b) => a + b) < 1) times.push((await run()).seconds);
  return { seconds: median(times), megabytes: (await run(2)).megabytes };
}

export const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true });
