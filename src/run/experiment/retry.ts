import { isProgram } from '../../agents/index.ts';
import type { Result } from '../../core/episode.ts';
import { groupBy } from '../../core/group-by.ts';
import { newId, newRun, type Run, type RunConfig } from '../../store/run.ts';
import { cleanPlace, entrantOf } from './runs.ts';

/** Whether a run was played here from its start, so that this page can play more of the same. */
export const canPlayAgain = ({ origin, config: { fork, imported, model, packs } }: Run): boolean =>
  !origin && !fork && !imported && !isProgram(model.spec) && packs.length > 0;

/**
 * Names the tasks of a run's failed episodes. They are played as a further trial, because the same trial has the same
 * seed and would only repeat itself.
 */
export function retryOf({ id, config }: Run, failed: Result[]): NonNullable<RunConfig['retry']> {
  const byTask = groupBy(failed, ({ pack, task }) => JSON.stringify([pack, task]));
  return {
    run: id,
    trial: config.retry ? config.retry.trial + 1 : config.trials,
    tasks: [...byTask.values()].flatMap((same) => same.slice(0, 1).map(({ pack, task }) => ({ pack, task }))),
  };
}

/** A new experiment, in which each of these runs plays again only what it failed. The runs themselves do not change. */
export function failuresAgain(all: { run: Run; failed: Result[] }[]): Run[] {
  const id = newId();
  return all
    .filter(({ failed }) => failed.length > 0)
    .map(({ run, failed }) => {
      const retry = retryOf(run, failed);
      const entrant = entrantOf(run);
      return {
        ...newRun({ ...run.config, retry }),
        planned: retry.tasks.length,
        experiment: { ...cleanPlace(run), id, entrant, quick: undefined },
      };
    });
}
