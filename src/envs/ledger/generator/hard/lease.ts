import { ACCOUNTS, PAPERS } from '../../../../../fixtures/ledger/firm.ts';
import { drawTenders } from '../../../kit/tenders.ts';
import { dollars, move } from '../../world/sums.ts';
import type { Firm } from './firm.ts';
import type { Table } from './sales.ts';

/** The provision for making rooms good, which nobody has booked. Gives the builders' tenders, and how it is made up. */
export function drawLease(firm: Firm): { tenders: Table; working: string } {
  const { tenders, best } = drawTenders(firm.random, firm.level);
  const sums = move(100 * best.price, ACCOUNTS.provision, ACCOUNTS.dilapidations);
  firm.dealings.push({ right: () => [{ day: firm.lastDay, payee: 'Provision', sums }], booked: () => [] });
  const name = (index: number): string => `T${index + 1}`;
  return {
    tenders: [
      ['Tender', 'Rooms', 'Price'],
      ...tenders.map(({ lots, price }, index) => [name(index), lots.join(' '), dollars(100 * price)]),
    ],
    working: `In ${PAPERS.tenders}, every room is covered at that sum by ${best.taken.map(name).join(', ')}.`,
  };
}
