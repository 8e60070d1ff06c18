import type { Result } from '../core/episode.ts';
import { progressOf } from '../core/metrics.ts';
import { comparePaired, type Paired } from '../core/paired.ts';
import { mean } from '../core/statistics.ts';
import { scoresByTask, taskKey, type Played } from './compare.ts';

/** What a quick check of several models comes to. */
export interface Verdict {
  /** The indices of the model with the most progress, and of the one that it is hardest to tell from. */
  leader: number;
  rival: number;
  /** The leader against that rival, by progress and by score. */
  progress: Paired;
  score: Paired;
}

/** For each model, its results on the tasks that all who have begun were scored on, each task named by `taskKey`. */
export function onSharedTasks(models: Played[][]): Result[][] {
  const scored = models.map((played) => scoresByTask(played)).filter(({ size }) => size > 0);
  return models.map((played) =>
    played
      .map(({ run, result }) => ({ ...result, task: taskKey(run, result) }))
      .filter(({ task, score, status }) =>
        score === null ? status !== 'cancelled' : scored.every((tasks) => tasks.has(task)),
      ),
  );
}

/** Pools all environments, and pairs by task. It goes by progress, which parts models that both pass little. */
export function verdictOf(models: Played[][]): Verdict | undefined {
  const progress = models.map((played) => scoresByTask(played, progressOf));
  const begun = [...progress.entries()].filter(([, { size }]) => size > 0);
  const shared = [...(begun[0]?.[1].keys() ?? [])].filter((task) =>
    begun.every(([, tasks]) => tasks.has(task)),
  );
  const only = (tasks: Map<string, number>): Map<string, number> =>
    new Map(shared.map((task) => [task, tasks.get(task) ?? 0]));
  const [first, ...others] = begun
    .map(([index, tasks]) => ({ index, tasks: only(tasks), scores: only(scoresByTask(models[index] ?? [])) }))
    .sort((a, b) => mean([...b.tasks.values()]) - mean([...a.tasks.values()]));
  if (!first) return undefined;
  return others
    .flatMap(({ index, tasks, scores }) => {
      const [progress, score] = [comparePaired(first.tasks, tasks), comparePaired(first.scores, scores)];
      return progress && score ? [{ leader: first.index, rival: index, progress, score }] : [];
    })
    .sort((a, b) => b.progress.p - a.progress.p)[0];
}
