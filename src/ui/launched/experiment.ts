import { playQueue, type Turn } from '../../run/experiment/queue.ts';
import type { ExperimentOrder, LaunchEnding } from '../../run/launch-order.ts';
import { resumedWith } from '../../run/resume.ts';
import type { RunSecrets } from '../../run/runner.ts';
import type { Run } from '../../store/run.ts';
import { startRun } from '../active-runs.svelte.ts';
import { describeProblem, launcher, secretsOf } from './order.ts';
import { clearRuns, openRun, relayRun, storeRun } from './run.ts';

/** The page's side of `benchtop experiment`: the launcher's orders go to the same queue that the buttons use. */

const START_AGAIN = 'To play the tasks as they are now, give another --out.';
const OTHER_SET_UP = 'Undo that change, give the model or the agent a new name, or give another --out.';

const stopper = new AbortController();

interface Entrant {
  index: number;
  run: Run;
  done: number;
  secrets: RunSecrets;
}

async function carryOut(orders: ExperimentOrder): Promise<LaunchEnding> {
  await clearRuns();
  const entrants = new Map<string, Entrant>();
  for (const [index, order] of orders.entries()) {
    const { run, episodes } = await openRun(order, (earlier, config, name) =>
      resumedWith(earlier, config, name, '--out', OTHER_SET_UP),
    );
    // One run file may have been copied to the name of another.
    const own = { ...run, id: entrants.has(run.id) ? `${run.id}-${index}` : run.id, experiment: order.place };
    const done = await storeRun(own, episodes);
    entrants.set(own.id, { index, run: own, done, secrets: await secretsOf(order) });
  }
  const entrantOf = ({ id }: Run): Entrant => entrants.get(id) as Entrant;

  function start(run: Run, secrets: RunSecrets): Turn {
    const { index, done } = entrantOf(run);
    void launcher.tellLauncher({ type: 'turn', index });
    const active = startRun(run, secrets);
    const ended = relayRun(active, done, orders[index]?.offline, START_AGAIN).then((ending) =>
      launcher.tellLauncher({ type: 'ended', ending }),
    );
    return { runner: active.runner, begun: active.begun, ended };
  }

  const problems = await playQueue({
    id: orders[0]?.place.id ?? '',
    findRuns: async () => [...entrants.values()].map(({ run }) => run),
    secretsOf: (run) => entrantOf(run).secrets,
    signal: stopper.signal,
    start,
  });
  const problem = problems
    .map(({ who, error }) => `${who}: ${describeProblem(error, START_AGAIN)}`)
    .join('\n');
  if (stopper.signal.aborted) return { phase: 'stopped' };
  return problem ? { phase: 'failed', problem } : { phase: 'finished' };
}

export function experiment(orders: ExperimentOrder): Promise<LaunchEnding> {
  return carryOut(orders).catch((error: unknown) => ({
    phase: 'failed',
    problem: describeProblem(error, START_AGAIN),
  }));
}

export function stopExperiment(): void {
  stopper.abort();
}
