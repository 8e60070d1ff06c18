import { SvelteMap } from 'svelte/reactivity';
import { episodeKey, type Episode, type Result } from '../../core/episode.ts';
import { giveHand } from '../../run/cure/hand.ts';
import type { RunSecrets } from '../../run/runner.ts';
import type { Run } from '../../store/run.ts';
import { startRun, type ActiveRun } from '../active-runs.svelte.ts';

/** A search for the least help that this tab has started. It goes on while the user looks at other pages. */
class ActiveHand {
  /** The try that is being played. */
  current = $state.raw<ActiveRun>();
  active = $state(true);
  error = $state.raw<unknown>();
  readonly #stopper = new AbortController();

  constructor(
    run: Run,
    episode: Episode,
    readonly secrets: Required<Pick<RunSecrets, 'agent' | 'helper'>>,
  ) {
    const { signal } = this.#stopper;
    giveHand(run, episode, { signal, play: (fork) => this.#play(fork) })
      .catch((error: unknown) => void (this.error = signal.aborted ? undefined : error))
      .finally(() => ([this.active, this.current] = [false, undefined]));
  }

  async #play(fork: Run): Promise<void> {
    if (this.#stopper.signal.aborted) return;
    const { runner, ended } = (this.current = startRun(fork, this.secrets));
    await ended;
    if (runner.error) throw runner.error;
    if (runner.phase === 'stopped') this.stop();
  }

  stop(): void {
    this.#stopper.abort();
    this.current?.runner.stop();
  }
}

const hands = new SvelteMap<string, ActiveHand>();
const keyOf = ({ id }: Run, result: Result): string => `${id} ${episodeKey(result)}`;

export const handOf = (run: Run, result: Result): ActiveHand | undefined => hands.get(keyOf(run, result));

/** A search that is under way is not started a second time. */
export function startHand(run: Run, episode: Episode, secrets: ActiveHand['secrets']): void {
  if (!handOf(run, episode.result)?.active)
    hands.set(keyOf(run, episode.result), new ActiveHand(run, episode, secrets));
}
