import { InputError } from '../core/errors.ts';

const TAKEN = 'This run is being played in another tab. Stop it there first.';
const ANSWER_MS = 120;

/**
 * Pages on plain HTTP have no Web Locks. There a tab asks the other tabs, and the one that is playing the run
 * answers.
 */
async function byAsking<T>(name: string, work: () => Promise<T>, taken: string): Promise<T> {
  const channel = new BroadcastChannel(name);
  try {
    await new Promise((resolve, reject) => {
      channel.onmessage = () => reject(new InputError(taken));
      channel.postMessage('anyone?');
      setTimeout(resolve, ANSWER_MS);
    });
    channel.onmessage = ({ data }) => data === 'anyone?' && channel.postMessage('taken');
    return await work();
  } finally {
    channel.close();
  }
}

/** Keeps a second tab from playing the same run. That tab gets the error `taken`. */
export async function aloneOn<T>(run: string, work: () => Promise<T>, taken = TAKEN): Promise<T> {
  const name = `run ${run}`;
  // If the browser denies storage, it denies locks too.
  const hasLocks = await navigator.locks?.query().catch(() => undefined);
  if (!hasLocks) return byAsking(name, work, taken);
  return navigator.locks.request(name, { ifAvailable: true }, (lock) => {
    if (!lock) throw new InputError(taken);
    return work();
  });
}
