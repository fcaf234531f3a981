// The compiler as a library. `docs/angular-cli.md` shows its use.
import { resolve } from 'node:path';
import { isRunning, request } from './connection.ts';
import type {
  Analysis,
  Configuration,
  Diagnosis,
  Emission,
  Linked,
  LinkOptions,
  Settings,
  Supplies,
} from './protocol.ts';

export type * from './protocol.ts';

let sessionCount = 0;

/** The builds of one project. Each is `analyze`, `emit` and `diagnose`, and repeats only the checks that are due. */
export class Session {
  #id = sessionCount++;

  analyze(settings: Settings): Promise<Analysis> {
    return this.#step({ analyze: { ...settings, project: resolve(settings.project) } });
  }

  emit(supplies: Supplies = {}): Promise<Emission> {
    return this.#step({ emit: supplies });
  }

  diagnose(): Promise<Diagnosis> {
    return this.#step({ diagnose: {} });
  }

  /** Frees its memory and its type checker. */
  async close(): Promise<void> {
    if (isRunning()) await request('close', { session: this.#id });
  }

  #step<T>(step: object): Promise<T> {
    return request('build', { session: this.#id, step });
  }
}

/** Builds a project once, in memory. There are no outputs if it has errors. */
export async function compile(settings: Settings): Promise<Pick<Emission, 'outputs'> & Diagnosis> {
  const session = new Session();
  try {
    await session.analyze(settings);
    const { outputs } = await session.emit();
    return { outputs, ...(await session.diagnose()) };
  } finally {
    await session.close();
  }
}

/** Finishes a published library's partial declarations. Null if the file has none. */
export function link(path: string, options: LinkOptions = {}): Promise<Linked | null> {
  return request('link', { ...options, path: resolve(path) });
}

/** What a tsconfig says. It fails if that has errors. */
export function readConfiguration(project: string): Promise<Configuration> {
  return request('options', { project: resolve(project) });
}
