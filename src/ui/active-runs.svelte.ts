import { SvelteMap } from 'svelte/reactivity';
import type { Result } from '../core/episode.ts';
import { keepCode } from '../offline/app-cache.ts';
import { manifestsOf } from '../packs/manifests-of.ts';
import { Runner, type LiveEpisode, type RunSecrets } from '../run/runner.ts';
import type { Tokens } from '../run/spending.ts';
import type { Run } from '../store/run.ts';
import { amendedRuns } from './amend-run.ts';

/** The keys that the user typed for outside services, by address. They last as long as the tab. */
export const serviceKeys = $state<Record<string, string>>({});

const REDRAW_MS = 100;
/** Prefetching waits this long, so that the run's first world loads first. */
const PROTECT_MS = 2000;
/**
 * Reports on a run in progress are recomputed at most once in this many milliseconds per result, so less often as the
 * run grows.
 */
const SETTLE_MS = 2;
/** Changes to these are drawn at once. */
const URGENT = ['phase', 'personTurn', 'helperTurn'] as const;

/** A runner as it stood at one moment. */
export interface RunState extends Pick<
  Runner,
  'run' | 'phase' | 'active' | 'error' | 'loading' | 'personTurn' | 'helperTurn' | 'msLeft'
> {
  spent: Tokens;
  results: Result[];
  /** The results as they stood a little earlier, once there are any. */
  settled?: Result[];
  live: ReadonlyMap<string, LiveEpisode>;
  /** How many requests may be in flight at once. Rate limits from the server lower it. */
  lanes: number;
}

/** A run that this tab has started, with its state redrawn at a pace that the page can keep. */
export class ActiveRun {
  readonly runner: Runner;
  state: RunState;
  /** Resolves with true once the model is ready, or with false if the run ended before that. */
  readonly begun: Promise<boolean>;
  readonly ended: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #settled?: { results: Result[]; at: number };

  constructor(
    run: Run,
    readonly secrets: RunSecrets,
  ) {
    const runner = (this.runner = new Runner(run, { services: serviceKeys, ...secrets }));
    this.state = $state.raw(this.#snapshot([]));
    const [begun, ended] = [Promise.withResolvers<boolean>(), Promise.withResolvers<undefined>()];
    [this.begun, this.ended] = [begun.promise, ended.promise];
    runner.onChange = () => {
      if (runner.phase === 'running' || !runner.active) begun.resolve(runner.phase === 'running');
      if (!runner.active) ended.resolve(undefined);
      const urgent = URGENT.some((field) => runner[field] !== this.state[field]);
      if (urgent) this.#redraw();
      else this.#timer ??= setTimeout(() => this.#redraw(), REDRAW_MS);
    };
  }

  #redraw(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // While a reply streams, the same list of results is reused, so that reports are not recomputed.
    const current = [...this.runner.results.values()];
    const same =
      current.length === this.state.results.length &&
      current.every((result, index) => result === this.state.results[index]);
    this.state = this.#snapshot(same ? this.state.results : current);
  }

  #snapshot(results: Result[]): RunState {
    const isDue = performance.now() - (this.#settled?.at ?? -Infinity) >= results.length * SETTLE_MS;
    if (isDue && results.length > 0 && results !== this.#settled?.results)
      this.#settled = { results, at: performance.now() };
    const { run, phase, active, error, loading, personTurn, helperTurn, msLeft, live, meter } = this.runner;
    return {
      run,
      phase,
      active,
      error,
      loading,
      personTurn,
      helperTurn,
      spent: meter.spent,
      msLeft,
      results,
      settled: this.#settled?.results,
      live: new SvelteMap(live),
      lanes: meter.throttle.limit,
    };
  }
}

/** By run id. An entry stays after its run ends, to show how it ended and to keep its key for a resume. */
export const activeRuns = new SvelteMap<string, ActiveRun>();

/**
 * Asks the browser not to clear its storage, and prefetches the runs' code in case an update removes it from the
 * host. Either may fail without harm.
 */
function protect(runs: Run[]): void {
  const envs = manifestsOf(runs.flatMap(({ config }) => config.packs)).map(({ id }) => id);
  void Promise.allSettled([navigator.storage?.persist(), keepCode(envs)]);
}

/**
 * Plays runs one after another, so that they never compete for a model. If one does not finish, the rest are stopped.
 */
export function startRuns(runs: Run[], secrets: RunSecrets = {}): ActiveRun[] {
  const started = runs.map((run) => new ActiveRun(run, secrets));
  for (const active of started) {
    amendedRuns.delete(active.runner.run.id);
    activeRuns.set(active.runner.run.id, active);
  }
  setTimeout(protect, PROTECT_MS, runs);
  void (async () => {
    for (const { runner } of started) {
      await runner.start();
      if (runner.phase !== 'finished') started.forEach((other) => other.runner.stop());
    }
  })();
  return started;
}

/** A run that this tab is playing is not started a second time. */
export function startRun(run: Run, secrets?: RunSecrets): ActiveRun {
  const playing = activeRuns.get(run.id);
  if (playing?.runner.active) return playing;
  return startRuns([run], secrets)[0] as ActiveRun;
}
