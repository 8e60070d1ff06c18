import { coreShare, SHARE_LASTS_MS } from './core-share.ts';
import { pooled } from './idle-pool.ts';
import { failureOf } from './worker-failure.ts';

/** Time limits on work in another thread. Time counts only as far as the machine had a core to spare for that work. */

/** The page's own thread may be favoured by the system, and must not be held up, so a worker does the measuring. */
const withProbe = pooled(async () => {
  const script = `onmessage = () => postMessage((${String(coreShare)})())`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`);
  return { worker, failure: failureOf(worker, 'The probe'), stop: () => worker.terminate() };
});

async function measure(): Promise<number> {
  if (!('Worker' in globalThis)) return coreShare();
  return withProbe(({ worker, failure }) => {
    worker.postMessage(null);
    return Promise.race([
      new Promise<number>((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
      failure,
    ]);
  });
}

let latest: Promise<number> | undefined;

/** All timers share one measurement for a while. Without one, time counts in full. */
function shareNow(): Promise<number> {
  return (latest ??= measure()
    .catch(() => 1)
    .finally(() => setTimeout(() => (latest = undefined), SHARE_LASTS_MS / 2)));
}

/** Less than this is not worth another wait. */
const SLACK_MS = 20;

/** Calls `expire` after `ms` of such time, unless the function that it returns is called first. */
export function afterFairly(ms: number, expire: () => void): () => void {
  let [left, since, isCancelled] = [ms, performance.now(), false];
  let timer = setTimeout(count, Math.min(left, SHARE_LASTS_MS));

  async function count(): Promise<void> {
    const share = await shareNow();
    if (isCancelled) return;
    const now = performance.now();
    left -= (now - since) * share;
    since = now;
    if (left < SLACK_MS) expire();
    else timer = setTimeout(count, Math.min(left / share, SHARE_LASTS_MS));
  }

  return () => {
    isCancelled = true;
    clearTimeout(timer);
  };
}

/** The promise's value, or `undefined` if it takes longer than `ms` of such time. */
export async function withinFairly<T>(promise: Promise<T>, ms: number): Promise<T | undefined> {
  let cancel: (() => void) | undefined;
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((resolve) => (cancel = afterFairly(ms, () => resolve(undefined)))),
    ]);
  } finally {
    cancel?.();
  }
}
