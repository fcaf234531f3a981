// Links dependencies with the compiler, and leaves the rest of their way to the CLI's `JavaScriptTransformer`.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { binary } from '../binary.ts';
import { link } from '../index.ts';
import type { Tool } from './tool.ts';

interface Options {
  sourcemap: boolean;
  thirdPartySourcemaps?: boolean;
  advancedOptimizations?: boolean;
  jit?: boolean;
}

interface Cache {
  getOrCreate(key: string, create: () => Promise<Uint8Array>): Promise<Uint8Array>;
}

interface Transformer {
  transformFile(path: string, ...options: any[]): Promise<Uint8Array>;
  transformData(path: string, text: string, ...options: any[]): Promise<Uint8Array>;
}

type TransformerClass = new (options: Options, ...rest: any[]) => Transformer;

/** These two only define and implement the functions that partial declarations call. */
const HAS_NO_DECLARATIONS = /[\\/]@angular[\\/](compiler|core)[\\/]/;

/** Until 22.1 the methods take their options as positional arguments, and later as one object. */
export function withNativeLinker(
  Official: TransformerClass,
  style: 'positional' | 'named',
  tool: Tool,
): TransformerClass {
  return class extends Official {
    #options: Options;
    #cache?: Cache;

    constructor(options: Options, ...rest: any[]) {
      super(options, ...rest);
      this.#options = options;
      this.#cache = rest[1];
    }

    override async transformFile(path: string, first?: any, ...rest: any[]): Promise<Uint8Array> {
      if (!(await tool.isAngularSupported())) return super.transformFile(path, first, ...rest);
      const isSkipped = style === 'named' ? first?.skipLinker : first;
      const linked = isSkipped ? undefined : await this.#link(path);
      const options = [style === 'named' ? { ...first, skipLinker: true } : true, ...rest];
      if (linked === undefined) return super.transformFile(path, ...options);
      const finish = (): Promise<Uint8Array> => this.transformData(path, linked, ...options);
      // The older `transformData` has no cache of its own.
      if (style === 'named' || !this.#cache || !this.#options.advancedOptimizations) return finish();
      return this.#cache.getOrCreate(
        createHash('sha256')
          .update(JSON.stringify([linked, options, this.#options]))
          .digest('hex'),
        finish,
      );
    }

    async #link(path: string): Promise<string | undefined> {
      if (HAS_NO_DECLARATIONS.test(path) || !(await readFile(path)).includes('ɵɵngDeclare')) return undefined;
      const { jit, sourcemap, thirdPartySourcemaps } = this.#options;
      const sourceMap = sourcemap && (!!thirdPartySourcemaps || !/[\\/]node_modules[\\/]/.test(path));
      const linked = await link(path, { jit: !!jit, sourceMap });
      if (!linked?.sourceMap) return linked?.text;
      return `${linked.text}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(linked.sourceMap).toString('base64')}`;
    }
  };
}

/** Vite's `optimizeDeps`. It bundles with esbuild until @angular/build 22.0, and later with Rolldown. */
type DependencyOptions = Partial<Record<'esbuildOptions' | 'rolldownOptions', { plugins: object[] }>>;

/**
 * The dev server caches linked dependencies under a hash that includes the names of the bundler's plugins. An empty
 * plugin that is named after the executable keeps each linker, and each build of this one, from getting another's output.
 */
export function withLinkerCacheKey(getOptions: (...parameters: unknown[]) => DependencyOptions): typeof getOptions {
  return (...parameters) => {
    const options = getOptions(...parameters);
    const { size, mtimeMs } = statSync(binary(), { throwIfNoEntry: false }) ?? {};
    const name = `ngc-native-${size}-${mtimeMs}`;
    options.esbuildOptions?.plugins.push({ name, setup() {} });
    options.rolldownOptions?.plugins.push({ name });
    return options;
  };
}
