// The one compiler process that all builds and all linking of this process share.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { binary } from './binary.ts';

interface Pending {
  resolve(result: any): void;
  reject(error: Error): void;
}

class Connection {
  #child: ChildProcessByStdio<Writable, Readable, null>;
  #pending = new Map<number, Pending>();
  #nextId = 0;
  /** The start of a line that has not ended yet. */
  #partial = '';
  isOpen = true;

  constructor() {
    // It ends with its input, so it cannot outlive this process.
    this.#child = spawn(binary(), ['serve'], { stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
    this.#child.stdout.setEncoding('utf8').on('data', (chunk: string) => this.#receive(chunk));
    // A write fails only once the process is gone, which `close` reports.
    this.#child.stdin.on('error', () => {});
    this.#child.on('error', (error) => this.#fail(`could not be started: ${error.message}`));
    this.#child.on('close', (code, signal) => this.#fail(`ended with ${signal ?? `code ${code}`}`));
    (this.#child.stdin as Socket).unref();
  }

  request<T>(method: string, parameters: object): Promise<T> {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#holdWhileBusy();
      this.#child.stdin.write(`${JSON.stringify({ id, [method]: parameters })}\n`);
    });
  }

  #receive(chunk: string): void {
    // Not `readline`, which also ends lines at characters that JSON strings may hold.
    const lines = chunk.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop()!;
    for (const line of lines) {
      const { id, result, error } = JSON.parse(line);
      const pending = this.#pending.get(id);
      this.#pending.delete(id);
      if (error === undefined) pending?.resolve(result);
      // The Angular CLI prints the stack, and this one would say nothing.
      else pending?.reject(Object.assign(new Error(error), { stack: error }));
    }
    this.#holdWhileBusy();
  }

  /** An idle compiler does not keep Node from exiting. */
  #holdWhileBusy(): void {
    const hold = this.#pending.size > 0 ? 'ref' : 'unref';
    this.#child[hold]();
    (this.#child.stdout as Socket)[hold]();
  }

  #fail(reason: string): void {
    this.isOpen = false;
    for (const { reject } of this.#pending.values()) reject(new Error(`The compiler ngc-native ${reason}.`));
    this.#pending.clear();
  }
}

let shared: Connection | undefined;

export const isRunning = (): boolean => !!shared?.isOpen;

/** Starts the compiler if it is not running. */
export async function request<T>(method: string, parameters: object): Promise<T> {
  if (!shared?.isOpen) shared = new Connection();
  return shared.request(method, parameters);
}
