import { SvelteMap } from 'svelte/reactivity';
import type { Run } from '../store/run.ts';
import { readRun, saveRun } from '../store/runs.ts';

/** The records that this tab has changed since it last played them, by id, so that every page shows the change. */
export const amendedRuns = new SvelteMap<string, Run>();

/** Changes the stored record of a run that is not being played. A run that is gone stays gone. */
export async function amendRun(id: string, change: (run: Run) => Run): Promise<void> {
  const run = await readRun(id);
  if (!run) return;
  const amended = change(run);
  await saveRun(amended);
  amendedRuns.set(id, amended);
}

/** Reads the amended records again, after something else has written to storage. */
export async function refreshAmended(): Promise<void> {
  for (const id of [...amendedRuns.keys()]) await amendRun(id, (run) => run);
}
