import { readStored } from '../../packs/pinned.ts';
import type { VerifyOrder } from '../../run/launch-order.ts';
import { readRunFile, writeRunFile } from '../../store/run-file.ts';
import { fetchFile } from './order.ts';

/** The page's side of replaying upstream's logs for the launcher. */
export async function replayLogs({ file }: VerifyOrder): Promise<string> {
  const { run, episodes } = readRunFile({ name: file.name, text: await (await fetchFile(file)).text() });
  const { replayLogged } = await import('../../share/upstream/replay.ts');
  const replayed = await replayLogged(episodes, { read: readStored, signal: new AbortController().signal });
  return writeRunFile(run, replayed).join('');
}
