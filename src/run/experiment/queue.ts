import { sameJson } from '../../core/json.ts';
import { standInOf } from '../../agents/index.ts';
import { unloadModel } from '../../models/backends.ts';
import { placeOf, type Run } from '../../store/run.ts';
import { readRun, saveRun } from '../../store/runs.ts';
import type { TimeBudget } from '../quick-check.ts';
import { aloneOn } from '../run-lock.ts';
import type { Runner, RunSecrets } from '../runner.ts';
import { checkModels, type Problem } from './check-models.ts';
import { doneAmong, findUnfinished } from './runs.ts';

const UNLOAD_MS = 5000;
const TAKEN = 'This experiment is being played in another tab. Stop it there first.';

/** A run in play. `begun` gives true once its model is ready, or false if it ended before that. */
export interface Turn {
  runner: Runner;
  begun: Promise<boolean>;
  ended: Promise<void>;
}

export interface QueuePlan {
  id: string;
  /** Gives the runs to play. It is called once no other queue can be playing them, so that none makes a round twice. */
  findRuns(): Promise<Run[]>;
  /** The API keys and the files of a run's models. */
  secretsOf(run: Run): RunSecrets;
  /** Without it, every run is played to its end. */
  budget?: TimeBudget;
  signal: AbortSignal;
  start(run: Run, secrets: RunSecrets): Turn;
  /** Called once all the runs are stored. New ones are not stored until the first is ready to play. */
  onStored?(): void;
}

/** Stores the runs that wait. All play the same tasks, so the first one tells how many episodes each has. */
async function storeWaiting({ planned = 0, config }: Run, waiting: Run[]): Promise<void> {
  for (const run of waiting)
    await saveRun({ planned: (planned / config.trials) * run.config.trials, ...run });
}

/** Ollama would keep a model in memory beside the next one. If the request fails, Ollama makes room by itself. */
async function makeRoom(last: Run, next: Run, { agent }: RunSecrets): Promise<void> {
  const { model } = last.config;
  if (standInOf(model.spec) || sameJson(model, next.config.model)) return;
  await unloadModel(model, { ...agent, signal: AbortSignal.timeout(UNLOAD_MS) }).catch(() => undefined);
}

async function play({ findRuns, secretsOf, budget, signal, start, onStored }: QueuePlan): Promise<Problem[]> {
  const turns = await findUnfinished(await findRuns());
  // The model that is furthest behind goes first, because the others can be compared only on what it has played.
  if (budget) turns.sort((a, b) => a.done.size - b.done.size);
  const runs = turns.map(({ run }) => run);
  const problems = await checkModels(runs, secretsOf, signal);
  if (signal.aborted) return [];
  if (problems.length > 0 || !runs[0]) return problems;

  let isStored = (await readRun(runs[0].id)) !== undefined;
  if (isStored) {
    // The records may hold a corrected address.
    for (const run of runs) await saveRun(run);
    onStored?.();
  }
  let last: Run | undefined;
  for (const [index, { run: planned, done }] of turns.entries()) {
    // While a run waits, it may be renamed or deleted.
    const run = isStored ? await readRun(planned.id) : planned;
    if (!run || run.deleted || budget?.hasCaughtUp(done)) continue;
    if (last) await makeRoom(last, run, secretsOf(last));
    if (signal.aborted) break;

    const { runner, begun, ended } = start((last = run), secretsOf(run));
    signal.addEventListener('abort', () => runner.stop());
    runner.schedule = budget?.beginTurn(turns.length - index, () => doneAmong(runner.results.values()));
    if (!isStored && (await begun)) {
      await storeWaiting(runner.run, runs.slice(1));
      isStored = true;
      onStored?.();
    }
    await ended;
    budget?.endTurn();
    if (runner.error)
      problems.push({
        who: run.config.name ?? placeOf(run)?.model ?? run.config.model.spec,
        error: runner.error,
      });
    // A failure holds the others up only if they could play no more than the one that failed.
    const isOver = budget ? Boolean(runner.error) : runner.phase === 'stopped';
    if (isOver || !isStored) break;
  }
  return problems;
}

/**
 * Plays what is left of an experiment, one run after another, so that only one model is ever loaded. Nothing plays
 * until every server has answered. It throws if another queue is playing the experiment, in this tab or another.
 */
export function playQueue(plan: QueuePlan): Promise<Problem[]> {
  return aloneOn(`experiment ${plan.id}`, () => play(plan), TAKEN);
}

/** Whether a queue is playing an experiment, in any tab. */
export function isBeingPlayed(id: string): Promise<boolean> {
  return aloneOn(`experiment ${id}`, async () => false).catch(() => true);
}
