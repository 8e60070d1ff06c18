const WEYL_STEP = 0x9e3779b9;

function mix(state: number): number {
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

/** A seeded source of randomness. The same seed parts always give the same sequence. */
export class Random {
  #state = 0x811c9dc5;

  constructor(...seed: (string | number)[]) {
    for (const character of seed.join('\u001f')) {
      this.#state = Math.imul(this.#state ^ (character.codePointAt(0) ?? 0), 0x01000193);
    }
  }

  /** Uniform in [0, 1): a Weyl sequence through a 32-bit mixer. */
  next(): number {
    this.#state = (this.#state + WEYL_STEP) | 0;
    return (mix(this.#state) >>> 0) / 2 ** 32;
  }

  /** The next numbers of the same sequence, times 2 to the power of 32. It is several times faster than `next`. */
  fill(draws: Uint32Array): void {
    let state = this.#state | 0;
    for (let index = 0; index < draws.length; index++) draws[index] = mix((state = (state + WEYL_STEP) | 0));
    this.#state = state;
  }

  /** An integer from `low` to `high`, both included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError('Cannot pick from an empty list.');
    return items[this.int(0, items.length - 1)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.map(() => rest.splice(this.int(0, rest.length - 1), 1)[0] as T);
  }

  /** `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    return this.shuffle(items).slice(0, count);
  }
}
