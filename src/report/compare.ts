import type { Log, Result, Step } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { sameJson } from '../core/json.ts';
import { mean } from '../core/statistics.ts';
import { lookUpPack } from '../packs/catalogue.ts';
import type { Run } from '../store/run.ts';

/** The SHA-256 of the user's file that a pack came from, if it came from one. */
export function fileOf({ config }: Run, pack: string): string | undefined {
  return config.packs.find(({ id }) => id === pack)?.file?.sha256;
}

/**
 * Identifies a task across runs. It includes the seed of a built-in pack, which has other tasks under another seed.
 * It does not say which version of the task was played: `versions.ts` decides that.
 */
export function taskKey(run: Run, { pack, task }: Pick<Result, 'pack' | 'task'>): string {
  const seed = lookUpPack(pack)?.builtIn ? run.config.seed : 0;
  return JSON.stringify([pack, task, fileOf(run, pack) ? 'file' : seed]);
}

/** A result with the run that it belongs to. */
export interface Played {
  run: Run;
  result: Result;
}

/** Each task's score, averaged over its scored trials, by `taskKey`. */
export function scoresByTask(
  played: Played[],
  measure = (result: Result): number => result.score ?? 0,
  keyOf = ({ run, result }: Played): string => taskKey(run, result),
): Map<string, number> {
  const scored = played.filter(({ result }) => result.score !== null);
  const tasks = groupBy(scored, keyOf);
  return new Map([...tasks].map(([key, trials]) => [key, mean(trials.map(({ result }) => measure(result)))]));
}

/**
 * How many steps two episodes have in common at their start. It compares the calls, and the wording of a reply
 * only if it has none.
 */
export function sharedSteps(first: Log, second: Log): number {
  const deedOf = ({ action }: Step): unknown => (action.calls.length > 0 ? action.calls : action.text);
  const parting = first.steps.findIndex((step, index) => {
    const other = second.steps[index];
    return !other || !sameJson(deedOf(step), deedOf(other));
  });
  return parting < 0 ? first.steps.length : parting;
}
