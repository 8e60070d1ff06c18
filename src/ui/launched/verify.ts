import { lookUpPack } from '../../packs/catalogue.ts';
import { configureDownloads } from '../../packs/download-rules.ts';
import { receiveFromFolders } from '../../packs/receive.ts';
import type { VerifyOrder } from '../../run/launch-order.ts';
import type { Verification } from '../../store/verification.ts';
import { fetchRun, note } from './order.ts';

/** The page's side of `benchtop verify`. */
export async function verify({ file, whole, data, offline, mirror }: VerifyOrder): Promise<Verification> {
  configureDownloads({ offline, mirror, announce: note });
  const { run, episodes } = await fetchRun(file);
  const among = (await fetchRun(whole)).episodes.map(({ result }) => result);
  // Such a pack's file is made of the user's data, so no folder holds it. If this fails, its episodes say what they lack.
  for (const { id } of run.config.packs)
    if (lookUpPack(id)?.needs) await receiveFromFolders(id, data).catch(() => undefined);
  const { verifyRun } = await import('../../run/verify.ts');
  return (await verifyRun(run, episodes, { among })).verification;
}
