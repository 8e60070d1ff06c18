import type { Log, Result } from '../core/episode.ts';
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
 * How many steps two episodes have in common at their start. It compares the calls, and ignores the wording of the
 * replies.
 */
export function sharedSteps(first: Log, second: Log): number {
  const parting = first.steps.findIndex(
    ({ action }, index) => !sameJson(action.calls, second.steps[index]?.action.calls),
  );
  return parting < 0 ? first.steps.length : parting;
}
