import type { Episode } from '../core/episode.ts';
import type { Manifest } from '../core/manifest.ts';
import { configSchema, newRun, type Run } from '../store/run.ts';
import { noReturnOf } from './episode/find-no-return.ts';
import { startFork } from './start-fork.ts';
import { tryTask } from './try-task.ts';

type Go = (address: string) => void;

/** The run that the reference solver's demo would be, were it stored. */
export function solverRun({ id, demo, instant }: Manifest): Run {
  return newRun(
    configSchema.parse({ model: { spec: 'reference' }, packs: [{ id }], only: [demo], options: instant }),
  );
}

/** Lets the person play on after the first `kept` steps. With none kept, the game is all their own. */
export function takeOver(run: Run, episode: Episode, kept: number, go: Go): Promise<void> {
  const { pack, task } = episode.result;
  return kept === 0
    ? tryTask({ id: pack }, task, run.config, go)
    : startFork({ run, episode, step: kept, change: { model: { spec: 'person' } }, go });
}

/** Takes over a failed episode at the step that is blamed, or earlier if the task could no longer be passed by then. */
export async function doBetter(run: Run, episode: Episode, blamed: number, go: Go): Promise<void> {
  const noReturn = await noReturnOf(run, episode, new AbortController().signal);
  await takeOver(run, episode, Math.min(blamed, noReturn?.step ?? blamed) - 1, go);
}
