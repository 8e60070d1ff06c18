import { abortable } from '../../core/abortable.ts';
import type { Episode } from '../../core/episode.ts';
import { sameJson } from '../../core/json.ts';
import type { Verified } from '../../run/verify.ts';
import type { Run } from '../../store/run.ts';
import { readEpisodes, readResults, readRun, saveEpisode } from '../../store/runs.ts';
import { activeRuns } from '../active-runs.svelte.ts';
import { amendedRuns, amendRun } from '../amend-run.ts';

/** A run of more episodes than this is verified only when the user asks. */
const MOST_UNASKED = 1000;
/** Drawing the progress after each episode would take a quarter of the time. */
const REDRAW_MS = 400;

/** Where the runs to verify are held, and where the findings go. */
export interface Shelf {
  read(id: string): Promise<{ run: Run; episodes: Episode[] } | undefined>;
  /** `episodes` are those that were verified. */
  record(id: string, found: Verified, episodes: Episode[]): Promise<void>;
}

interface Request {
  id: string;
  onlyIfCheap: boolean;
  stopper: AbortController;
}

/** Verifies runs one after another. It goes on when the user leaves the page that asked. */
export class Verifier {
  /** The run that is being verified comes first. */
  queue = $state.raw<Request[]>([]);
  progress = $state.raw<{ done: number; of: number }>();
  error = $state.raw<unknown>();
  /** A run is offered once in a tab, so that Stop holds. */
  #offered: string[] = [];

  constructor(private readonly shelf: Shelf) {}

  verify(runs: Run[], onlyIfCheap = false): void {
    const wasIdle = this.queue.length === 0;
    const fresh = runs.filter((run) => !this.queue.some(({ id }) => id === run.id));
    this.error = undefined;
    this.queue = [
      ...this.queue,
      ...fresh.map(({ id }) => ({ id, onlyIfCheap, stopper: new AbortController() })),
    ];
    if (wasIdle) void this.#work();
  }

  /** Verifies those of the runs that came from elsewhere and are not verified yet, where that is cheap. */
  offer(runs: Run[]): void {
    const due = runs.filter(
      ({ id, origin, verification, planned = 0 }) =>
        origin && !verification && planned <= MOST_UNASKED && !this.#offered.includes(id),
    );
    this.#offered.push(...due.map(({ id }) => id));
    if (due.length > 0) this.verify(due, true);
  }

  /** For runs that were just stored. One may have the id of a run that was removed, of which nothing holds for it. */
  receive(runs: Run[]): void {
    for (const { id } of runs) amendedRuns.delete(id);
    this.#offered = this.#offered.filter((id) => !runs.some((run) => run.id === id));
    this.offer(runs);
  }

  stop(runs: Run[]): void {
    for (const { id, stopper } of this.queue) if (runs.some((run) => run.id === id)) stopper.abort();
    this.queue = this.queue.filter(({ stopper }, index) => index === 0 || !stopper.signal.aborted);
  }

  async #work(): Promise<void> {
    for (let request; (request = this.queue[0]); this.queue = this.queue.slice(1)) {
      try {
        await this.#verify(request);
      } catch (error) {
        if (!request.stopper.signal.aborted) this.error = error;
      }
      this.progress = undefined;
    }
  }

  async #verify({ id, onlyIfCheap, stopper: { signal } }: Request): Promise<void> {
    const [held, { verifyRun, verifyIfCheap }] = await Promise.all([
      this.shelf.read(id),
      import('../../run/verify.ts'),
    ]);
    if (!held || signal.aborted) return;
    const { run, episodes } = held;
    let drawnAt = -Infinity;
    const onProgress = (done: number): void => {
      if (signal.aborted || performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      this.progress = { done, of: episodes.length };
    };
    const verifying = (onlyIfCheap ? verifyIfCheap : verifyRun)(run, episodes, { signal, onProgress });
    const found = await abortable(verifying, signal);
    if (found) await this.shelf.record(id, found, episodes);
  }
}

const isPlaying = (id: string): boolean => activeRuns.get(id)?.runner.active ?? false;

/** The verifier of the runs in this browser's storage. */
export const verifier = new Verifier({
  async read(id) {
    const run = await readRun(id);
    return run && !isPlaying(id) ? { run, episodes: await readEpisodes(id) } : undefined;
  },
  async record(id, { verification, rebuilt }, episodes) {
    const results = episodes.map(({ result }) => result);
    // The run may have been resumed or removed in the meantime.
    if (isPlaying(id) || !sameJson(await readResults(id), results)) return;
    for (const episode of rebuilt) await saveEpisode(id, episode);
    await amendRun(id, (run) => ({ ...run, verification }));
  },
});
