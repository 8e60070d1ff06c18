import { ACCOUNTS, PAPERS, receivable, TERMS } from '../../../../../fixtures/ledger/firm.ts';
import { PROPOSALS } from '../../../../../fixtures/ledger/mail.ts';
import { times } from '../../../../lib/times.ts';
import { money } from '../../../kit/money.ts';
import { addUp, move } from '../../world/sums.ts';
import { type Firm } from './firm.ts';
import { FIRST_PROPOSAL, LAST_PROPOSAL, type Mailbox } from './mailbox.ts';
import type { Invoice, Table } from './sales.ts';

/** What a set of terms gives to the invoices from one day on. */
export interface Tier {
  terms: string;
  from: number;
  percent: number;
  rebateDays: number;
  creditDays: number;
  /** Interest for a day, in hundredths of a per cent. */
  points: number;
}

export interface Reckoning {
  customers: Table;
  tiers: Table;
  /** For each customer's account, how its rebates and interest come about. */
  workings: Record<string, string>;
}

/** The cents of rebate and of interest on one customer's invoices, which are in the order of their numbers. */
export function reckon(
  invoices: Invoice[],
  tierOf: (invoice: Invoice) => Tier,
  lastDay: number,
): [number, number] {
  const money = invoices
    .flatMap(({ received, isReturned, cents }) => (received && !isReturned ? [{ day: received, cents }] : []))
    .sort((a, b) => a.day - b.day);
  let [rebate, hundredths] = [0, 0];
  for (const invoice of invoices) {
    const { percent, rebateDays, creditDays, points } = tierOf(invoice);
    for (let left = invoice.cents; left > 0;) {
      const payment = money.find(({ cents }) => cents > 0);
      const [part, age] = [Math.min(left, payment?.cents ?? left), (payment?.day ?? lastDay) - invoice.day];
      if (payment && age <= rebateDays) rebate += (part / 100) * percent;
      hundredths += (part / 100) * points * Math.max(0, age - creditDays);
      if (payment) payment.cents -= part;
      left -= part;
    }
  }
  return [rebate, Math.round(hundredths / 100)];
}

/** The terms of trade, the proposals to change them, and the rebates and interest that follow. The ledger has none of those. */
export function drawTerms(firm: Firm, mailbox: Mailbox, invoices: Invoice[]): Reckoning {
  const { random, level, lastDay } = firm;
  const tiers = TERMS.flatMap((terms, rank) =>
    [0, random.int(10, 20), random.int(26, 38)].map((from): Tier => {
      const rebateDays = random.int(6, 9) + 2 * rank;
      const creditDays = rebateDays + random.int(2, 6);
      return {
        terms,
        from,
        percent: random.int(1, 2) + rank,
        rebateDays,
        creditDays,
        points: random.int(5, 9) - 2 * rank,
      };
    }),
  );
  const first = new Map(firm.customers.toSorted().map((customer) => [customer, random.pick(TERMS)]));
  const changes = random
    .sample(
      times(LAST_PROPOSAL + 8, (at) => at + 1),
      5 * level,
    )
    .map((from) => {
      const customer = random.pick(firm.customers);
      const terms = random.pick(TERMS.filter((other) => other !== first.get(customer)));
      const misprints: [string, string][] = [
        ['customer', firm.namesake(customer)],
        ['terms', random.pick(TERMS.filter((other) => other !== terms))],
        ['date', mailbox.words(from + random.int(3, 9))],
      ];
      const note = mailbox.write(
        random.int(FIRST_PROPOSAL, LAST_PROPOSAL),
        PROPOSALS.terms,
        { customer, terms, date: mailbox.words(from) },
        random.chance(0.4) ? random.pick(misprints) : undefined,
      );
      const isAgreed = random.chance(0.6);
      mailbox.decide(note, isAgreed, random.chance(0.15));
      return { customer, terms, from, isAgreed };
    })
    .filter(({ isAgreed }) => isAgreed)
    .sort((a, b) => a.from - b.from);

  const tierOf = ({ customer, day }: Invoice): Tier => {
    const change = changes.findLast((one) => one.customer === customer && one.from <= day);
    const terms = change?.terms ?? first.get(customer);
    return tiers.findLast((tier) => tier.terms === terms && tier.from <= day) as Tier;
  };
  const workings = firm.customers.map((customer): [string, string] => {
    const account = receivable(customer);
    const [rebate, interest] = reckon(
      invoices.filter((one) => one.customer === customer),
      tierOf,
      lastDay,
    );
    const sums = addUp([move(rebate, account, ACCOUNTS.rebates), move(interest, ACCOUNTS.interest, account)]);
    const due = `${money(rebate)} of rebates and ${money(interest)} of interest`;
    firm.dealings.push({
      right: () => [{ day: lastDay, payee: `Rebates and interest of ${customer}`, sums }],
      booked: () => [],
      fault: { mechanism: 'terms', why: `the policy and ${PAPERS.terms} give ${customer} ${due}` },
    });
    const later = changes
      .filter((change) => change.customer === customer)
      .map(({ terms, from }) => `, then ${terms} from ${mailbox.words(from)}`);
    return [
      account,
      `The terms of ${customer} are ${first.get(customer)}${later.join('')}, which gives ${due}.`,
    ];
  });
  return {
    customers: [['Customer', 'Terms'], ...first],
    tiers: [
      [
        'Terms',
        'For invoices from',
        'Rebate per cent',
        'Rebate days',
        'Days of credit',
        'Interest per cent a day',
      ],
      ...tiers.map((tier) => [
        tier.terms,
        firm.date(tier.from),
        tier.percent,
        tier.rebateDays,
        tier.creditDays,
        (tier.points / 100).toFixed(2),
      ]),
    ],
    workings: Object.fromEntries(workings),
  };
}
