// Has the CLI bundle components' styles and workers. It keeps their assets between builds, so each is asked for once.
import { createHash } from 'node:crypto';
import type { Analysis, Style, Supplies, Worker } from '../protocol.ts';
import type { Host } from './host.ts';
import { bundleTogether } from './stylesheets.ts';

export class Resources {
  /** What came of each in the last build, unless it failed. */
  #known = new Map<string, string>();

  /** `areExternal` leaves style files for the browser to fetch. `external` has the name that each is served by. */
  async supply(
    analysis: Analysis,
    host: Host,
    changed: Set<string>,
    areExternal: boolean,
  ): Promise<Supplies & { external: Map<string, string> }> {
    const [before, known, external] = [this.#known, new Map<string, string>(), new Map<string, string>()];
    const recall = (key: string, ...files: (string | null)[]): string | undefined =>
      files.some((file) => file && changed.has(file)) ? undefined : before.get(key);

    const style = async (request: Style): Promise<string | null> => {
      const { file, text, containingFile, order, className } = request;
      if (!file && !text.trim()) return null;
      if (file && areExternal) {
        external.set(file, createHash('sha256').update(file).digest('hex'));
        return `${external.get(file)}.css`;
      }
      const key = JSON.stringify(request);
      const css =
        recall(key, file, containingFile) ??
        (await host.transformStylesheet(text, containingFile, file ?? undefined, order ?? undefined, className));
      if (css) known.set(key, css);
      return css;
    };
    const worker = (request: Worker): string => {
      const key = JSON.stringify(request);
      const address =
        recall(key, request.containingFile) ?? host.processWebWorker(request.address, request.containingFile);
      if (address !== request.address) known.set(key, address);
      return address;
    };

    const styles = await bundleTogether(() => Promise.all(analysis.styles.map(style)));
    const workers = analysis.workers.map(worker);
    this.#known = known;
    return { styles, workers, external };
  }
}
