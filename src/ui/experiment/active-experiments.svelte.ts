import { SvelteMap } from 'svelte/reactivity';
import { messageOf } from '../../core/errors.ts';
import { atAddresses, secretsFor, type Access } from '../../run/experiment/access.ts';
import type { Problem } from '../../run/experiment/check-models.ts';
import { playQueue, type Turn } from '../../run/experiment/queue.ts';
import { cleanPlace } from '../../run/experiment/runs.ts';
import { TimeBudget } from '../../run/quick-check.ts';
import type { RunSecrets } from '../../run/runner.ts';
import type { Place, Run } from '../../store/run.ts';
import { startRun, type ActiveRun } from '../active-runs.svelte.ts';
import { amendRun } from '../amend-run.ts';
import { keepAwake } from './keep-awake.ts';

interface Start {
  findRuns(): Promise<Run[]>;
  accesses: Access[];
  /** The time budget of a quick check. */
  minutes?: number;
}

const marked = (run: Run, marks: Pick<Place, 'playing' | 'problem'>): Run => ({
  ...run,
  experiment: { ...(cleanPlace(run) as Place), ...marks },
});

/** An experiment's queue that this tab is playing, as reactive state. */
export class ActiveExperiment {
  current = $state.raw<ActiveRun>();
  active = $state(true);
  problems = $state.raw<Partial<Problem>[]>([]);
  readonly budget?: TimeBudget;
  /** Resolves with true once all the runs are stored, or with false if the queue ended before that. */
  readonly stored: Promise<boolean>;
  readonly ended: Promise<void>;
  readonly #stopper = new AbortController();

  constructor(
    id: string,
    readonly start: Start,
  ) {
    const { findRuns, accesses, minutes } = start;
    const stored = Promise.withResolvers<boolean>();
    this.stored = stored.promise;
    this.budget = minutes === undefined ? undefined : new TimeBudget(minutes * 60_000);
    const release = keepAwake();
    this.ended = playQueue({
      id,
      findRuns: async () => (await findRuns()).map((run) => atAddresses(run, accesses)),
      secretsOf: (run) => secretsFor(run, accesses),
      budget: this.budget,
      signal: this.#stopper.signal,
      start: (run, secrets) => this.#play(run, secrets),
      onStored: () => stored.resolve(true),
    })
      .catch((error: unknown) => [{ error }])
      .then((problems) => {
        release();
        [this.problems, this.active] = [problems, false];
        stored.resolve(false);
      });
  }

  /** The run's record tells how its turn ended, or that it never did. */
  #play(run: Run, secrets: RunSecrets): Turn {
    const { runner, begun, ended } = (this.current = startRun(marked(run, { playing: true }), secrets));
    const problem = (): string | undefined => (runner.error ? messageOf(runner.error) : undefined);
    const mark = (): Promise<void> => amendRun(run.id, (stored) => marked(stored, { problem: problem() }));
    return { runner, begun, ended: ended.then(mark) };
  }

  stop(): void {
    this.#stopper.abort();
  }
}

/** By id. An entry stays after its queue ends, to show how it ended and to keep its keys. */
export const activeExperiments = new SvelteMap<string, ActiveExperiment>();

/** An experiment that is being played is not started a second time. */
export function startExperiment(id: string, start: Start): ActiveExperiment {
  const playing = activeExperiments.get(id);
  const started = playing?.active ? playing : new ActiveExperiment(id, start);
  activeExperiments.set(id, started);
  return started;
}
