/** How long a measured share is trusted. */
export const SHARE_LASTS_MS = 1000;

/**
 * The share of a core that a busy thread gets right now, from 0.01 to 1. It reads the clock without pause for a moment,
 * and a jump between two readings is time in which another thread had the core.
 * It is also sent to a worker as text, so it may name nothing outside itself.
 */
export function coreShare(): number {
  const [spinMs, shortestTurnMs] = [50, 0.5];
  const start = performance.now();
  let [last, tick, lost] = [start, Infinity, 0];
  while (last - start < spinMs) {
    const now = performance.now();
    // Some browsers' clocks move in coarse ticks, which are no jumps.
    if (now > last) tick = Math.min(tick, now - last);
    if (now - last > Math.max(shortestTurnMs, 2.5 * tick)) lost += now - last;
    last = now;
  }
  const share = 1 - lost / (last - start);
  return share > 0.9 ? 1 : Math.max(0.01, share);
}
