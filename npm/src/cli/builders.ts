// Notices an Architect target whose builder gets its compiler from none of the hooked tools.
import { hasReported, reportUnused } from './report.ts';

/** The parts of `@angular-devkit/architect`'s public API that are used here. */
interface BuilderRun {
  /** The first result. A watcher has more. */
  result: Promise<{ success: boolean }>;
}

type ScheduleTarget = (target: { project: string; target: string }, ...options: unknown[]) => Promise<BuilderRun>;

/** The targets of the `ng` commands that compile. Others, such as `lint`, need no compiler. */
const COMPILING_TARGETS = new Set(['build', 'serve', 'test', 'extract-i18n']);

export function withUnusedCompilerReport(scheduleTarget: ScheduleTarget): ScheduleTarget {
  return async function (this: unknown, target, ...options) {
    const run = await scheduleTarget.call(this, target, ...options);
    const report = (isSuccessful: boolean): void => {
      if (hasReported()) return;
      const builder = `the builder of '${target.project}:${target.target}'`;
      if (!isSuccessful) return reportUnused(`${builder} failed before it requested a compiler.`, false);
      const reason = `${builder} requested no compiler from @angular/build or ng-packagr in this process.`;
      reportUnused(reason, COMPILING_TARGETS.has(target.target));
    };
    // Some builders exit the process instead of returning a result.
    process.prependOnceListener('exit', (exitCode) => report(exitCode === 0));
    run.result.then(
      ({ success }) => report(success),
      () => report(false),
    );
    return run;
  };
}
