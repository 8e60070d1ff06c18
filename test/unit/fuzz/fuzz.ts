import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { MAX_REPLY_LENGTH } from '../../../src/core/read-action.ts';
import { stopWatching, watch } from './watchdog.ts';

/** `npm run fuzz` sets these. Without them each property has a fixed number of cases from seed 0. */
const SEED = Number(process.env.FUZZ_SEED ?? 0);
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const FOLDER = '.cache/fuzz';

const HANG_MS = 20_000;
/** Only the long run judges processor time, which is how it finds a quadratic loop. */
const SLOW_MS = 2000;
const MAX_FAILURES = 3;

/** How long a pumped reply gets, which is just within the limit, and a pumped file. */
export const [REPLY_LENGTH, LENGTH] = SECONDS ? [MAX_REPLY_LENGTH - 1000, 1_000_000] : [5000, 5000];

/** The engine's words for a bug, which no message for a user or a model may pass on. */
export const BUG =
  /Maximum call stack|Cannot read propert|Cannot convert|Cannot destructure|is not a function|is not iterable|Invalid (?:array|string|typed array) length|Invalid time value|could not be cloned/;

afterAll(stopWatching);

/** Gives whether the input was accepted. What is accepted must be fit to be stored and sent to a worker. */
async function attempt(run, input) {
  const before = process.cpuUsage();
  let accepted = true;
  try {
    structuredClone(await run(input));
  } catch (error) {
    if (error?.name !== 'InputError' || BUG.test(error.message)) throw error;
    accepted = false;
  }
  const ms = process.cpuUsage(before).user / 1000;
  if (SECONDS && ms > SLOW_MS) throw new Error(`It took ${(ms / 1000).toFixed(1)} s.`);
  return accepted;
}

function save(name, number, input) {
  const file = `${FOLDER}/${name.replace(/\W+/g, '-')}-${SEED}-${number}`;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    file,
    typeof input === 'string' || input instanceof Uint8Array ? input : JSON.stringify(input),
  );
  return file;
}

/** The start of an input, with what repeats in it counted. */
const outline = (input) =>
  input instanceof Uint8Array
    ? `${input.length} bytes`
    : JSON.stringify(input)
        .replace(/(.{1,40}?)\1{20,}/g, (all, unit) => `‹${unit} × ${all.length / unit.length}›`)
        .slice(0, 500);

/**
 * The property that `run` neither hangs nor throws anything but an `InputError`, on whatever `make` makes of a
 * seeded `Random`. Some input must be accepted, or the samples are not valid and nothing deep is reached.
 */
export function fuzz(name, cases, make, run) {
  test(name, { timeout: 120_000 + 1000 * SECONDS }, async () => {
    const failures = new Map();
    const end = Date.now() + 1000 * SECONDS;
    let [number, accepted] = [0, 0];
    for (; (number < cases || Date.now() < end) && failures.size < MAX_FAILURES; number++) {
      const input = await make(new Random(name, SEED, number));
      try {
        accepted += await watch(() => attempt(run, input), HANG_MS);
      } catch (error) {
        const place = /src\/\S+:\d+/.exec(error.stack)?.[0];
        const cause = `${error.message.slice(0, 200)}${place ? ` (${place})` : ''}`;
        if (!failures.has(cause))
          failures.set(cause, `${cause}\n  ${save(name, number, input)}\n  ${outline(input)}`);
      }
    }
    if (SECONDS) console.log(`${name}: ${number} inputs, ${accepted} accepted`);
    if (failures.size > 0) expect.fail([...failures.values()].join('\n'));
    expect(accepted).toBeGreaterThan(0);
  });
}
