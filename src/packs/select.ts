import { groupBy } from '../core/group-by.ts';
import type { Labels } from '../core/pack.ts';

const STRATA = ['group', 'level', 'kind'] as const;

/** Takes one from each list in turn. */
export function interleave<T>(lists: T[][]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, index) =>
    lists.flatMap((list) => list.slice(index, index + 1)),
  ).flat();
}

function spread<T extends Labels>(tasks: T[], [stratum, ...finer]: readonly (keyof Labels)[]): T[] {
  if (!stratum) return tasks;
  return interleave(
    [...groupBy(tasks, (task) => task[stratum]).values()].map((members) => spread(members, finer)),
  );
}

/** Takes `limit` tasks, evenly from each group, level and kind, and keeps them in the pack's order. */
export function limitTasks<T extends Labels>(tasks: T[], limit = Infinity): T[] {
  const chosen = new Set(spread(tasks, STRATA).slice(0, limit));
  return tasks.filter((task) => chosen.has(task));
}
