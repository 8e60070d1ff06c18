import { onDestroy } from 'svelte';
import { inSlices, type Work } from '../lib/slices.ts';

/**
 * Like `$derived`, for a value that takes long to work out. The last value stays until the next is ready. Work that
 * has begun is finished, so that a value appears even while its inputs keep changing.
 */
export class Sliced<T> {
  value = $state.raw<T>();
  error = $state.raw<unknown>();
  readonly #stopper = new AbortController();
  #next?: Work<T>;
  #busy = false;

  constructor(start: () => Work<T> | undefined) {
    onDestroy(() => this.#stopper.abort());
    $effect(() => {
      this.#next = start();
      if (!this.#busy) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#busy = true;
    for (let work = this.#next; work; work = this.#next) {
      this.#next = undefined;
      await inSlices(work, this.#stopper.signal).then(
        (value) => ([this.value, this.error] = [value, undefined]),
        (error: unknown) => (this.error = error),
      );
    }
    this.#busy = false;
  }
}
