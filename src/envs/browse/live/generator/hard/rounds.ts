import { TENDERS } from '../../../../../../fixtures/browse/office.ts';
import { drawTenders } from '../../../../kit/tenders.ts';
import { fill } from '../../../../kit/wording.ts';
import type { StateOf } from '../../world/data.ts';
import type { Affair } from './affair.ts';

type Thread = StateOf<'forum'>['threads'][string];

/** A thread of carriers' tenders, with the least sum that covers every round, and how that is made up. */
export function drawRounds(
  { random, boss }: Affair,
  level: number,
): { thread: Thread; answer: string; working: string } {
  const { lots, tenders, best } = drawTenders(random, level);
  const replies = tenders.map((tender, index) => ({
    author: `Carrier ${index + 1}`,
    text: fill(TENDERS.offer, { lots: tender.lots.join(', '), price: tender.price }),
  }));
  const flags = { upvoted: false, subscribed: false, locked: true };
  return {
    thread: {
      board: TENDERS.board,
      author: boss,
      body: fill(TENDERS.body, { lots }),
      votes: 0,
      ...flags,
      replies,
    },
    answer: String(best.price),
    working: `from carriers ${best.taken.map((index) => index + 1).join(', ')}`,
  };
}
