import { readStored } from '../../packs/pinned.ts';
import type { VerifyOrder } from '../../run/launch-order.ts';
import { writeRunFile } from '../../store/run-file.ts';
import { fetchRun } from './order.ts';

/** The page's side of replaying upstream's logs for the launcher. */
export async function replayLogs({ file }: VerifyOrder): Promise<string> {
  const { run, episodes } = await fetchRun(file);
  const { replayLogged } = await import('../../share/upstream/replay.ts');
  const replayed = await replayLogged(episodes, { read: readStored, signal: new AbortController().signal });
  return writeRunFile(run, replayed).join('');
}
