import { coreShare, SHARE_LASTS_MS } from './core-share.ts';

/**
 * A clock for the thread that does timed work. While such work waits for a core, the clock runs slower by as much, so
 * that a busy machine makes a command take longer but not run out of time.
 */

let [readAt, measuredAt, lost, share, inFlight] = [0, 0, 0, 1, 0];

/** Like `performance.now`. During long work, a reading now and then takes a moment to measure the machine. */
export function fairNow(): number {
  if (inFlight > 0 && performance.now() - measuredAt > SHARE_LASTS_MS) {
    share = coreShare();
    measuredAt = performance.now();
  }
  const now = performance.now();
  lost += (now - readAt) * (1 - share);
  readAt = now;
  return now - lost;
}

export async function onFairClock<T>(work: () => Promise<T>): Promise<T> {
  fairNow();
  if (inFlight++ === 0) measuredAt = readAt;
  try {
    return await work();
  } finally {
    if (--inFlight === 0) share = 1;
  }
}
