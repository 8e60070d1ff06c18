import { ACCOUNTS, PAPERS, PROCESSORS } from '../../../../../fixtures/ledger/firm.ts';
import { times } from '../../../../lib/times.ts';
import { money } from '../../../kit/money.ts';
import { addUp, move } from '../../world/sums.ts';
import { LAST_BOOKED_DAY, type Firm } from './firm.ts';
import type { Table } from './sales.ts';

const { bank, shop, refunds, fees } = ACCOUNTS;

/** The shop's card takings, which are paid out for several days at a time, less refunds and fees. Gives the report. */
export function drawTakings(firm: Firm): Table {
  const { random } = firm;
  const [processor, span] = [random.pick(PROCESSORS), random.int(3, 5)];
  const slipped = random.sample(times(Math.floor(LAST_BOOKED_DAY / span) - 1, Number), firm.level);
  const rows = times(Math.floor((firm.lastDay - 1) / span), (at) => {
    const days = times(span, (offset) => {
      const sold = random.int(20000, 95000);
      const refunded = offset === 1 || random.chance(0.2) ? random.int(400, 3000) : 0;
      return { day: at * span + offset, sold, refunded, fee: Math.round(sold * 0.021) + random.int(20, 190) };
    });
    const payout = `P${700 + at}`;
    const sums = addUp(
      days.map(({ sold, refunded, fee }) => ({
        [bank]: sold - refunded - fee,
        [fees]: fee,
        [refunds]: refunded,
        [shop]: -sold,
      })),
    );
    const right = { day: (at + 1) * span + 1, payee: `${processor} payout ${payout}`, sums };
    const { refunded = 0, fee = 0 } = days[1] ?? {};
    const [what, netted] =
      slipped.indexOf(at) % 2 === 0
        ? ['fee', move(fee, fees, shop)]
        : ['refund', move(refunded, refunds, shop)];
    const why = `the entry for payout ${payout} nets one day's ${what} against sales, as the rows of ${PAPERS.takings} show when they are added up`;
    const fault = slipped.includes(at) ? firm.fault('netted-fees', why) : undefined;
    firm.bank(`${processor.toUpperCase()} PAYOUT ${payout}`, sums[bank] ?? 0, right, fault, [
      { ...right, sums: addUp([sums, netted]) },
    ]);
    return days.map((one) => [firm.date(one.day), ...[one.sold, one.refunded, one.fee].map(money), payout]);
  });
  return [['Date', 'Sales', 'Refunds', 'Fees', 'Payout'], ...rows.flat()];
}
