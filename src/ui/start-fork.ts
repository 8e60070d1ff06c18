import { episodeKey, type Episode } from '../core/episode.ts';
import { forkAt, type ForkChange } from '../run/fork.ts';
import type { RunSecrets } from '../run/runner.ts';
import type { Run } from '../store/run.ts';
import { deleteRun, saveRun } from '../store/runs.ts';
import { activeRuns, startRun, type ActiveRun } from './active-runs.svelte.ts';
import { unlessPending } from './pending.ts';
import { goUnlessLeft, href } from './routes.ts';

interface ForkOrder {
  run: Run;
  episode: Episode;
  step: number;
  change: ForkChange;
  go?(address: string): void;
}

/** Plays a fork and opens it. One that cannot start leaves nothing behind. */
export function startFork(
  { run, episode, step, change, go = goUnlessLeft() }: ForkOrder,
  secrets: RunSecrets = {},
  onstart?: (active: ActiveRun) => void,
): Promise<void> {
  return unlessPending(['fork', run.id, episodeKey(episode.result), step, change], async () => {
    const fork = forkAt(run, episode, step, change);
    await saveRun(fork.run, [fork.episode]);
    const active = startRun(fork.run, secrets);
    onstart?.(active);
    if (await active.begun) return go(href.episode(fork.run.id, episode.result));

    activeRuns.delete(fork.run.id);
    await deleteRun(fork.run.id);
    throw active.runner.error;
  });
}
