import { groupBy } from '../core/group-by.ts';
import type { Labels, Task } from '../core/pack.ts';

type Placed = Labels & Pick<Task, 'family'>;

const STRATA = ['group', 'level', 'family', 'kind'] as const;

/** Takes one from each list in turn. */
export function interleave<T>(lists: T[][]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, index) =>
    lists.flatMap((list) => list.slice(index, index + 1)),
  ).flat();
}

/** `place` is that of these tasks among their like. Each level starts with another family, so a few tasks reach them all. */
function spread<T extends Placed>(
  tasks: T[],
  [stratum, ...finer]: readonly (keyof Placed)[],
  place = 0,
): T[] {
  if (!stratum) return tasks;
  const parts = [...groupBy(tasks, (task) => task[stratum]).values()];
  if (stratum === 'family') parts.push(...parts.splice(0, place % parts.length));
  return interleave(parts.map((members, index) => spread(members, finer, index)));
}

/** Takes `limit` tasks, evenly from each group, level, family and kind, and keeps them in the pack's order. */
export function limitTasks<T extends Placed>(tasks: T[], limit = Infinity): T[] {
  const chosen = new Set(spread(tasks, STRATA).slice(0, limit));
  return tasks.filter((task) => chosen.has(task));
}
