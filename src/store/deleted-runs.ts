import { forksOf } from './forks.ts';
import type { Run } from './run.ts';
import { deleteRun, listRuns, readRun, saveRun } from './runs.ts';

/** How long a deleted run can still be restored. */
export const DAYS_KEPT = 7;

/** Marks a run as deleted, or restores it. Its episodes stay stored either way. */
export async function setDeleted(id: string, deleted: boolean): Promise<void> {
  const run = await readRun(id);
  if (run) await saveRun({ ...run, deleted: deleted ? new Date().toISOString() : undefined });
}

/** Removes a run with all its forks. */
export async function removeForGood(id: string): Promise<void> {
  for (const fork of (await forksOf(id)).reverse()) await deleteRun(fork.id);
  await deleteRun(id);
}

/** The deleted runs that can still be brought back, the latest first. Older ones are removed for good. */
export async function recentlyDeleted(): Promise<Run[]> {
  const oldest = new Date(Date.now() - DAYS_KEPT * 86_400_000).toISOString();
  const kept: Run[] = [];
  for (const run of await listRuns({ deleted: true })) {
    if ((run.deleted ?? '') < oldest) await removeForGood(run.id);
    else kept.push(run);
  }
  return kept.sort((a, b) => (b.deleted ?? '').localeCompare(a.deleted ?? ''));
}
