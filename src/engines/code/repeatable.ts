import { Random } from '../../core/random.ts';
import { setClock } from './clock.ts';

/** Gives the code in this worker a clock and a source of chance that are the same in every play of an episode. */

const MINUTE_MS = 60_000;

let random: Random | undefined;

const draw = (): number => (random as Random).next();

function fixChance(): void {
  const hex = (digits: number): string =>
    Array.from({ length: digits }, () => Math.floor(draw() * 16).toString(16)).join('');
  Math.random = draw;
  Object.assign(crypto, {
    getRandomValues(array: ArrayBufferView) {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      for (const index of bytes.keys()) bytes[index] = draw() * 256;
      return array;
    },
    randomUUID: () => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`,
  });
}

/** Call it before each piece of code. `call` counts the episode's calls, each of which starts a minute after the last. */
export function makeRepeatable(seed: number, call: number): void {
  if (!random) fixChance();
  random = new Random(seed, `call ${call}`);
  setClock(call * MINUTE_MS);
}
