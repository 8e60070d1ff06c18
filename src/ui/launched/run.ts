import type { Episode } from '../../core/episode.ts';
import { ModelError } from '../../core/errors.ts';
import { formatDuration } from '../../lib/words.ts';
import { hasDevice } from '../../run/flags.ts';
import type { LaunchEnding, LaunchOrder } from '../../run/launch-order.ts';
import { isOpen, resumedWith } from '../../run/resume.ts';
import { episodeLine, type RunFile } from '../../store/run-file.ts';
import { newRun, type Run } from '../../store/run.ts';
import { deleteRun, listRuns, resultsOnDisk, saveRun } from '../../store/runs.ts';
import { startRun, type ActiveRun } from '../active-runs.svelte.ts';
import { configOf, describeProblem, fetchRun, launcher, note, secretsOf } from './order.ts';

/** The page's side of `benchtop run`: the launcher's order goes to the same runner that the buttons use. */

const NOTE_MS = 2000;
const FIRST_PACE_MS = 15_000;
const PACE_MS = 300_000;
const OFFLINE_HINT =
  '\nWith --offline, only the given addresses can be reached. A model that must be downloaded from any other has to be in the cache: run once without --offline.';
const START_AGAIN = 'To play the tasks as they are now, run again without --resume and with another --out.';

/** The launcher's browser profile is kept only for its cached downloads. The files on disk are the record of its runs. */
export async function clearRuns(): Promise<void> {
  for (const { id } of await listRuns()) await deleteRun(id);
}

/** An order's run, with the episodes of the file that it goes on with. `resume` gives that file's run the order's set-up. */
export async function openRun(order: LaunchOrder, resume = resumedWith): Promise<RunFile> {
  const config = await configOf(order);
  if (!order.resume) return { run: newRun(config), episodes: [], warnings: [] };
  const earlier = await fetchRun(order.resume);
  return { ...earlier, run: resume(earlier.run, config, order.resume.name) };
}

/** Stores a run with the episodes that came with logs or are still to play. Gives the number of those that are done. */
export async function storeRun(run: Run, episodes: Episode[]): Promise<number> {
  const isNeeded = ({ result, log }: Episode): boolean => isOpen(result) || log.steps.length > 0;
  resultsOnDisk.set(
    run.id,
    episodes.flatMap((episode) => (isNeeded(episode) ? [] : episode.result)),
  );
  await saveRun(run, episodes.filter(isNeeded));
  return episodes.filter(({ result }) => !isOpen(result)).length;
}

function relayLoading({ runner }: ActiveRun): () => void {
  let told: string | undefined;
  const timer = setInterval(() => {
    const text = runner.loading?.text;
    if (text && text !== told) note((told = text));
  }, NOTE_MS);
  return () => clearInterval(timer);
}

/** Says how long a slow run will take: once its speed is known, and then again every few minutes. */
function relayPace({ runner }: ActiveRun): () => void {
  let toldAt = performance.now() - PACE_MS + FIRST_PACE_MS;
  const timer = setInterval(() => {
    const { msLeft = 0 } = runner;
    if (msLeft < FIRST_PACE_MS * 2 || performance.now() - toldAt < PACE_MS) return;
    toldAt = performance.now();
    const text = `At the speed so far, the run needs about ${formatDuration(msLeft)} more.`;
    note(text);
  }, NOTE_MS);
  return () => clearInterval(timer);
}

/** Tells the launcher of a run that has just been started with `done` episodes, until it ends. */
export async function relayRun(
  active: ActiveRun,
  done: number,
  offline: boolean | undefined,
  startAgain = START_AGAIN,
): Promise<LaunchEnding> {
  const { runner } = active;
  runner.stores = false;
  const announced = active.begun.finally(relayLoading(active)).then(async (begun) => {
    if (!begun) return;
    const { device, notes = [] } = runner.run.info ?? {};
    if (device) note([`Device: ${device}.`, ...notes].join(' '));
    await launcher.tellLauncher({ type: 'started', run: runner.run, done });
  });
  runner.onEpisode = async (episode) => {
    await announced;
    await launcher.tellLauncher({ type: 'episode', line: episodeLine(episode), result: episode.result });
  };
  await Promise.all([announced, active.ended]).finally(relayPace(active));
  const { model, helper } = runner.run.config;
  const downloads = [model, helper].some((choice) => choice && hasDevice(choice.spec));
  const unreached = offline && downloads && runner.error instanceof ModelError && !(await active.begun);
  return {
    phase: runner.phase,
    run: runner.run,
    problem: runner.error
      ? describeProblem(runner.error, startAgain) + (unreached ? OFFLINE_HINT : '')
      : undefined,
  };
}

async function carryOut(order: LaunchOrder): Promise<LaunchEnding> {
  await clearRuns();
  const { run, episodes } = await openRun(order);
  const done = await storeRun(run, episodes);
  return relayRun(startRun(run, await secretsOf(order)), done, order.offline);
}

export function run(order: LaunchOrder): Promise<LaunchEnding> {
  return carryOut(order).catch((error: unknown) => ({
    phase: 'failed',
    problem: describeProblem(error, START_AGAIN),
  }));
}
