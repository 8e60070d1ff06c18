import { episodeKey, type Result } from '../../core/episode.ts';
import { onlyScored } from '../../core/metrics.ts';
import { newRun, type Run, type RunConfig } from '../../store/run.ts';
import { canPlayAgain } from '../experiment/retry.ts';

/** A cure is tested by a run that plays some failures again, with one change. */

export type CureLabel = NonNullable<NonNullable<RunConfig['retry']>['cure']>;
type Change = Partial<Pick<RunConfig, 'protocol' | 'agent' | 'settings'>>;

/** Whether whoever played a run can be asked again from here. */
export const canAskAgain = (run: Run): boolean => canPlayAgain(run) && run.config.model.spec !== 'person';

/** Each episode keeps its trial, and with it its seed, so that the change is all that differs. */
export function testRunOf({ id, config }: Run, failed: Result[], cure: CureLabel, change: Change): Run {
  const tasks = failed.map(({ pack, task, trial }) => ({ pack, task, trial }));
  const retry = { run: id, trial: config.retry?.trial ?? config.trials - 1, tasks, cure };
  const settings = { ...config.settings, ...change.settings };
  return { ...newRun({ ...config, ...change, settings, retry }), planned: tasks.length };
}

/** Those of the stored runs that test this cure on a run's failures, the oldest first. */
export function testsAmong(stored: Run[], id: string, { cause, kind }: Omit<CureLabel, 'text'>): Run[] {
  return stored
    .filter(
      ({ origin, regradedFrom, config: { retry, fork } }) =>
        !origin &&
        !regradedFrom &&
        !fork &&
        retry?.run === id &&
        retry.cure?.cause === cause &&
        retry.cure.kind === kind,
    )
    .reverse();
}

export function untested(failed: Result[], tests: Run[]): Result[] {
  const tasks = tests.flatMap(({ config }) => config.retry?.tasks ?? []);
  const tested = new Set(tasks.map((task) => episodeKey({ trial: 0, ...task })));
  return failed.filter((result) => !tested.has(episodeKey(result)));
}

/** An episode that has no score is neither cured nor not. */
export function describeCured(results: Result[], planned: number): string {
  const scored = onlyScored(results);
  if (scored.length === 0) return `No result yet, of ${planned}.`;
  const cured = `Cured ${scored.filter(({ score }) => score === 1).length} of ${scored.length}`;
  return scored.length < planned
    ? `${cured} so far, with ${planned - scored.length} not yet scored.`
    : `${cured}.`;
}
