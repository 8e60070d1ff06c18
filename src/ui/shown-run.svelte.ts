import type { Result } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import type { Played } from '../report/compare.ts';
import type { Part } from '../report/versions.ts';
import { isOpen } from '../run/resume.ts';
import type { Run } from '../store/run.ts';
import { readResults, readRun } from '../store/runs.ts';
import { activeRuns, type RunState } from './active-runs.svelte.ts';
import { amendedRuns } from './amend-run.ts';

/** A run as pages show it: live while this tab plays it, and otherwise as stored. */
export class ShownRun {
  #stored = $state.raw<{ run: Run; results: Result[] }>();
  error = $state.raw<unknown>();
  /** Resolves once the stored run has been read, or `error` is set. */
  readonly loaded: Promise<void>;

  constructor(readonly id: string) {
    this.loaded = this.load();
  }

  /** Reads the run from storage. */
  load(): Promise<void> {
    return this.#load().catch((error: unknown) => void (this.error = error));
  }

  async #load(): Promise<void> {
    const [run, results] = await Promise.all([readRun(this.id), readResults(this.id)]);
    if (run) this.#stored = { run, results };
    else if (!this.state)
      throw new InputError('This browser has no such run. Runs stay in the browser that made them.');
  }

  /** Present if this tab has started the run. */
  get state(): RunState | undefined {
    return activeRuns.get(this.id)?.state;
  }

  readonly run: Run | undefined = $derived.by(
    () => amendedRuns.get(this.id) ?? this.state?.run ?? this.#stored?.run,
  );

  /** The episodes that are not being played right now. */
  readonly results: Result[] = $derived.by(() => {
    const { state } = this;
    const known = state && (state.results.length > 0 || state.live.size > 0);
    return known ? state.results : (this.#stored?.results ?? []);
  });

  /**
   * The results for reports. Reports are slow to compute on many results, so this follows a run in progress at a
   * slower pace.
   */
  readonly settled: Result[] = $derived.by(
    () => (this.state?.active ? this.state.settled : undefined) ?? this.results,
  );

  readonly played: Played[] = $derived.by(() => {
    const { run } = this;
    return run ? this.settled.map((result) => ({ run, result })) : [];
  });

  readonly planned: number = $derived.by(() => this.run?.planned ?? this.results.length);

  /** How many episodes a resume would play. */
  readonly open: number = $derived(this.planned - this.results.filter((result) => !isOpen(result)).length);
}

/** The runs that are loaded, each with its episodes. */
export const partsOf = (all: ShownRun[]): Part[] =>
  all.flatMap(({ run, played }) => (run ? [{ run, played }] : []));

/** The same, but none until all are there, so that nothing is worked out or said of only some. */
export const partsOnceLoaded = (all: ShownRun[]): Part[] =>
  all.every(({ run, error }) => run ?? error) ? partsOf(all) : [];
