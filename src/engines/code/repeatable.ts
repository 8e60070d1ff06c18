import { Random } from '../../core/random.ts';

/** Gives the code in this worker a clock and a source of chance that are the same in every play of an episode. */

const START = Date.UTC(2025, 0, 1, 12);
/** Each reading moves the clock on a little, so that code which waits for a moment to come does end. */
const TICK_MS = 0.01;
const MINUTE_MS = 60_000;

let elapsed = 0;
let random: Random | undefined;

const draw = (): number => (random as Random).next();
const now = (): number => Math.floor(START + (elapsed += TICK_MS));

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

function fixClock(): void {
  const { Date: RealDate, setTimeout: realTimeout } = globalThis;
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
    apply: () => String(new RealDate(now())),
  });
  Object.assign(globalThis, {
    setTimeout(work: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) {
      const due = elapsed + (Number(ms) || 0);
      return realTimeout(() => {
        elapsed = Math.max(elapsed, due);
        work(...args);
      }, ms);
    },
  });
}

/** Call it before each piece of code. `call` counts the episode's calls, each of which starts a minute after the last. */
export function makeRepeatable(seed: number, call: number): void {
  if (!random) {
    fixChance();
    fixClock();
  }
  random = new Random(seed, `call ${call}`);
  elapsed = call * MINUTE_MS;
}

/** Fixes the precise clock too. A worker that times its own work needs the real one. */
export function fixPreciseClock(): void {
  Object.defineProperties(performance, {
    now: { value: () => (elapsed += TICK_MS) },
    timeOrigin: { value: START },
  });
}
