import { InputError } from '../core/errors.ts';

const TAKEN = 'This run is being played in another tab. Stop it there first.';
const ANSWER_MS = 120;

/** Pages on plain HTTP have no locks. There a tab asks the others, and the one that plays the run answers. */
async function byAsking(name: string, work: () => Promise<void>): Promise<void> {
  const channel = new BroadcastChannel(name);
  try {
    await new Promise((resolve, reject) => {
      channel.onmessage = () => reject(new InputError(TAKEN));
      channel.postMessage('anyone?');
      setTimeout(resolve, ANSWER_MS);
    });
    channel.onmessage = ({ data }) => data === 'anyone?' && channel.postMessage('taken');
    await work();
  } finally {
    channel.close();
  }
}

/** Keeps a second tab from playing the same run. */
export async function aloneOn(run: string, work: () => Promise<void>): Promise<void> {
  const name = `run ${run}`;
  // Where storage is denied, so are locks.
  const hasLocks = await navigator.locks?.query().catch(() => undefined);
  if (!hasLocks) return byAsking(name, work);
  await navigator.locks.request(name, { ifAvailable: true }, (lock) => {
    if (!lock) throw new InputError(TAKEN);
    return work();
  });
}
