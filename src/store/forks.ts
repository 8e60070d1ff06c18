import { groupBy } from '../core/group-by.ts';
import type { Run } from './run.ts';
import { listRuns } from './runs.ts';

/** The stored forks of a run, and their forks in turn. Each comes after the run that it came from. */
export async function forksOf(id: string): Promise<Run[]> {
  const children = groupBy(await listRuns(), ({ config }) => config.fork?.run);
  // A set's loop also visits what is added to it, and only once, even if imported runs name each other.
  const family = new Set(children.get(id));
  for (const fork of family) children.get(fork.id)?.forEach((child) => family.add(child));
  return [...family].filter((fork) => fork.id !== id);
}
