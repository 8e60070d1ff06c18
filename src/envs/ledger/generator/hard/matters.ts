import { ACCOUNTS, PAPERS, receivable, TERMS, VENDORS } from '../../../../../fixtures/ledger/firm.ts';
import { CHORES, DAYS_AGO, PROPOSALS, REMARKS } from '../../../../../fixtures/ledger/mail.ts';
import { addUp, move, type Sums } from '../../world/sums.ts';
import type { Booking, Firm } from './firm.ts';
import { FIRST_PROPOSAL, LAST_PROPOSAL, type Mailbox, type Slots } from './mailbox.ts';
import type { Invoice } from './sales.ts';
import type { Purchase } from './spending.ts';

/** A proposal that changes the books if it is agreed. */
interface Matter {
  day: number;
  slots: Slots;
  /** A slot, and what its writer may put there by mistake. */
  misprint?: [string, string];
  payee: string;
  effect(balances: () => Sums): Sums;
}

const PERCENTS = [4, 5, 8, 10, 12, 15, 20];
const headingOf = (account: string): string => account.replace('Expenses:', '').toLowerCase();

/**
 * Writes up three matters of one sort. If its mechanism was drawn, the first is agreed but not booked, and the second
 * may be booked although it was refused. The others are booked as they were decided. Tells which were agreed.
 */
function raise(
  firm: Firm,
  mailbox: Mailbox,
  sort: Exclude<keyof typeof PROPOSALS, 'terms'>,
  matters: Matter[],
): boolean[] {
  const { random } = firm;
  const isDrawn = firm.mechanisms.includes(sort);
  return matters.map(({ day, slots, misprint, payee, effect }, at) => {
    const isAgreed = isDrawn && at < 2 ? at === 0 || sort === 'takeover' : random.chance(0.4);
    const isMisbooked = isDrawn && (at === 0 || (at === 1 && random.chance(0.7)));
    const note = mailbox.write(day, PROPOSALS[sort], slots, random.chance(0.4) ? misprint : undefined);
    const how = mailbox.decide(note, isAgreed, !isMisbooked && random.chance(0.2));
    const entry = (balances: () => Sums): Booking[] => [{ day: firm.lastDay, payee, sums: effect(balances) }];
    const [right, booked] = isAgreed ? [entry, () => []] : [() => [], entry];
    const why = `in ${PAPERS.mail}, ${mailbox.nameOf(note)} was ${isAgreed ? 'agreed' : 'refused'} ${how}`;
    const isDependent = sort === 'takeover' || sort === 'write-off';
    firm.dealings.push({
      right,
      isDependent,
      ...(isMisbooked && { booked, fault: { mechanism: sort, why } }),
    });
    return isAgreed;
  });
}

/** The small talk of the mail, and the dealings that are decided in it. They come last, because some take whatever a customer owes. */
export function drawMatters(firm: Firm, mailbox: Mailbox, purchases: Purchase[], invoices: Invoice[]): void {
  const { random, level, customers } = firm;
  const someDay = (from = 0): number => random.int(Math.max(from, FIRST_PROPOSAL), LAST_PROPOSAL);
  const month = mailbox.words(firm.lastDay).replace(/^\d+ /, '');
  const smallTalk = (day: number): Slots => {
    const [customer = '', buyer = ''] = random.sample(customers, 2);
    const invoice = random.pick(invoices.filter((one) => one.day <= day));
    const { name, account } = random.pick(firm.vendors);
    return {
      ...{
        customer: invoice.customer === buyer ? customer : invoice.customer,
        buyer,
        invoice: invoice.number,
        month,
      },
      ...{ vendor: name, heading: headingOf(account), percent: random.pick(PERCENTS) },
      ...{ terms: random.pick(TERMS), ago: random.pick(DAYS_AGO), date: mailbox.words(random.int(0, day)) },
    };
  };
  for (let left = level * 5; left > 0; left--) {
    const day = someDay();
    const slots = smallTalk(day);
    const wrong = firm.namesake(String(slots.customer));
    const note = mailbox.write(
      day,
      CHORES,
      slots,
      wrong !== slots.buyer && random.chance(0.4) ? ['customer', wrong] : undefined,
    );
    mailbox.decide(note, random.chance(0.5), random.chance(0.3));
    const other = random.int(LAST_PROPOSAL - 10, firm.lastDay);
    mailbox.write(other, REMARKS, smallTalk(other));
  }

  const early = random.shuffle(
    purchases.filter(({ day }) => day >= FIRST_PROPOSAL && day <= LAST_PROPOSAL - 3),
  );
  const own = [...new Map(early.map((purchase) => [purchase.name, purchase])).values()];
  const areOwn = raise(
    firm,
    mailbox,
    'private-purchase',
    own.slice(0, 3).map(({ day, name, account, cents }) => {
      const ago = random.int(0, DAYS_AGO.length - 1);
      return {
        day: day + ago,
        slots: { vendor: name, ago: DAYS_AGO[ago] as string },
        payee: `Private purchase at ${name}`,
        effect: () => move(cents, account, ACCOUNTS.owner),
      };
    }),
  );
  raise(
    firm,
    mailbox,
    'recode',
    own
      .slice(3, 5)
      .toSpliced(random.int(0, 2), 0, ...own.slice(0, 1))
      .map(({ day, name, account }) => {
        const to = random.pick(Object.keys(VENDORS).filter((other) => other !== account));
        const moved = purchases.filter(
          (purchase) => purchase.name === name && purchase.day >= day && !areOwn[own.indexOf(purchase)],
        );
        return {
          day: someDay(day),
          slots: { vendor: name, date: mailbox.words(day), heading: headingOf(to) },
          misprint: ['date', mailbox.words(day + 1)],
          payee: `New heading for ${name}`,
          effect: () => addUp(moved.map(({ cents }) => move(cents, account, to))),
        };
      }),
  );

  const allowed = random.sample(
    invoices.filter(({ day, received }) => !received && day < LAST_PROPOSAL),
    3,
  );
  raise(
    firm,
    mailbox,
    'allowance',
    allowed.map(({ day, number, customer, cents }) => {
      const percent = random.pick(PERCENTS);
      return {
        day: someDay(day + 1),
        slots: { invoice: number, percent },
        misprint: [
          'invoice',
          random.pick(invoices.filter((other) => other.day <= day + 1 && other.number !== number)).number,
        ],
        payee: `Allowance on ${number}`,
        effect: () => move((cents * percent) / 100, receivable(customer), ACCOUNTS.credits),
      };
    }),
  );

  const owed = firm.reckoner()([]);
  if (customers.some((customer) => (owed[receivable(customer)] ?? 0) <= 0))
    throw new RangeError('A customer owes nothing that could be taken over or written off.');

  // The debts that move are those that other faults have touched, so that their amounts depend on mending those first.
  const touched = random.shuffle([...firm.troubled, ...allowed.slice(0, 1).map(({ customer }) => customer)]);
  const [lost = '', first = '', second = '', third = '', ...rest] = new Set([
    ...touched,
    ...random.shuffle(customers),
  ]);
  const clear =
    (customer: string, to: string): Matter['effect'] =>
    (balances) =>
      move(balances()[receivable(customer)] ?? 0, receivable(customer), to);
  raise(
    firm,
    mailbox,
    'takeover',
    [[first, second], [second, third], rest].map(([customer = '', buyer = '']) => ({
      day: someDay(),
      slots: { customer, buyer },
      misprint: firm.namesake(buyer) === customer ? undefined : ['buyer', firm.namesake(buyer)],
      payee: `Takeover of ${customer}`,
      effect: clear(customer, receivable(buyer)),
    })),
  );
  raise(
    firm,
    mailbox,
    'write-off',
    [lost, rest[2] ?? '', third].map((customer) => ({
      day: someDay(),
      slots: { customer, month },
      misprint: ['customer', firm.namesake(customer)],
      payee: `Write-off of ${customer}`,
      effect: clear(customer, ACCOUNTS.badDebts),
    })),
  );
}
