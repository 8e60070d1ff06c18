import { messageOf } from '../../core/errors.ts';
import { PAPER_SETS } from '../../packs/paper.ts';
import type { LaunchEnding, LaunchOrder } from '../../run/launch-order.ts';
import { checkSet } from '../../run/readiness.ts';
import { configOf, findNamed, launcher } from './order.ts';

/** The page's side of the list that `benchtop paper` starts with. */
export async function checkPaper(order: LaunchOrder): Promise<LaunchEnding> {
  try {
    const setUp = await configOf({
      ...order,
      packs: PAPER_SETS.flatMap(({ id, needs }) => (needs ? [] : id)),
    });
    for (const pack of PAPER_SETS) {
      const set = await checkSet(pack, () => findNamed(pack.id, order), setUp, new AbortController().signal);
      await launcher.tellLauncher({ type: 'readiness', set });
    }
    return { phase: 'finished' };
  } catch (error) {
    return { phase: 'failed', problem: messageOf(error) };
  }
}
