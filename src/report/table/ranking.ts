import { groupBy } from '../../core/group-by.ts';
import { count } from '../../lib/words.ts';
import type { Run } from '../../store/run.ts';
import { originOf } from '../identity.ts';
import { isDisproved } from '../verification.ts';

/** Who gets a rank: scores can be put in order only if they are agents' own, and for much the same tasks. */

/** The share of their tasks, taken together, that two entrants must both have been scored on. */
const LEAST_OVERLAP = 0.75;

/** Why these runs can have no rank, whatever they played. */
export function barOn(runs: Run[]): string | undefined {
  if (runs.some(isDisproved)) return 'replay gives other scores';
  if (runs.some(({ config }) => config.fork)) return 'a fork counts in no score';
  if (runs.some(({ config }) => config.retry)) return 'only its failures, played again';
  if (runs.some((run) => originOf(run)?.via === 'episode')) return 'one shared episode';
  return runs.some(({ config }) => config.model.spec === 'person') ? 'played by hand' : undefined;
}

const sharedBy = (a: Set<string>, b: Set<string>): number => [...a].filter((task) => b.has(task)).length;

function areAlike(a: Set<string>, b: Set<string>): boolean {
  const shared = sharedBy(a, b);
  return shared >= LEAST_OVERLAP * (a.size + b.size - shared);
}

/** Of the entrants' sets of tasks, the one under which the most results can be ranked. */
export function commonTasks(sets: Set<string>[]): Set<string> {
  const kinds = [...groupBy(sets, (tasks) => [...tasks].sort().join()).values()];
  const weighed = kinds.map(([tasks = new Set<string>()]) => ({
    tasks,
    weight: tasks.size * kinds.filter(([other = tasks]) => areAlike(tasks, other)).flat().length,
  }));
  return weighed.sort((a, b) => b.weight - a.weight)[0]?.tasks ?? new Set();
}

/** Why an entrant that was scored on these tasks cannot be ranked with those who played the common ones. */
export function shortOf(common: Set<string>, own: Set<string>): string | undefined {
  if (own.size === 0) return 'no score yet';
  if (areAlike(common, own)) return undefined;
  const shared = sharedBy(common, own);
  return shared === own.size ? `only ${shared} of the ${count(common.size, 'task')}` : 'other tasks';
}

/**
 * The tasks that all of the ranked entrants were scored on, if some have more. Ranking by those keeps anyone from
 * gaining by leaving out failures. It gives up if many entrants that each lack a few leave under half of them.
 */
export function sharedByAll(sets: Set<string>[], common: Set<string>): Set<string> | undefined {
  const shared = new Set([...common].filter((task) => sets.every((tasks) => tasks.has(task))));
  return sets.some(({ size }) => size > shared.size) && 2 * shared.size >= common.size ? shared : undefined;
}
