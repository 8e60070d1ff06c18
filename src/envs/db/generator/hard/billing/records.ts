import { CASE_HINTS, DATE_HINTS, TAKEN_BACK } from '../../../../../../fixtures/db/wholesale-words.ts';
import { listed } from '../../../../../lib/listed.ts';
import { fill } from '../../../../kit/wording.ts';
import { listPrice } from './balances.ts';
import { byId, dateOf, dayOf, type Entry } from './books.ts';
import type { Mechanism, Sale, Scenario } from './scenario.ts';
import { anyName } from './trade.ts';

/** The mechanisms that show only when one record is held against another. */

type Dispatch = Entry<'dispatches'>;

const firstSent = ({ sent }: Sale): Dispatch => sent[0] as Dispatch;

/** The day that a date becomes when its day and month change places, if that is an earlier one. */
function swapped(day: number): number | undefined {
  const [year, month = '', date = ''] = dateOf(day).split('-');
  return date < month ? dayOf(`${year}-${date}-${month}`) : undefined;
}

/** A customer in another region, whose account was open all year. Its name starts like this one's, if it can. */
function otherCustomer(scenario: Scenario, id: number): Entry<'customers'> {
  const { customers, mergers } = scenario.books;
  const others = customers.filter(
    (other) =>
      scenario.regionOf(other.id) !== scenario.regionOf(id) &&
      mergers.every(({ customer_id }) => customer_id !== other.id),
  );
  const start = byId(customers, id).name.split(' ')[0] ?? '';
  return others.find(({ name }) => name.startsWith(start)) ?? scenario.random.pick(others);
}

/** These spoil a run of days. The others spoil single rows, and are planted several times. */
export const SPELLS = ['swapped-dates', 'cases-for-units'];

export const IN_RECORDS: Record<string, Mechanism> = {
  'swapped-dates'(scenario) {
    const { books, random } = scenario;
    const { order: first } = scenario.takeSale(({ order, line, price }) => {
      const day = swapped(order.placed);
      return (
        order.channel === 'portal' &&
        day !== undefined &&
        day > 8 &&
        listPrice(books, line.product_id, day) !== price
      );
    });
    const month = dateOf(first.placed).slice(0, 7);
    const later = books.orders.filter(
      (order) =>
        order.channel === 'portal' &&
        order.id > first.id &&
        dateOf(order.placed).startsWith(month) &&
        swapped(order.placed) &&
        scenario.isFree(order),
    );
    const orders = [first, ...later.map((order) => scenario.take([order]))];
    const days = orders.map(({ id, placed }): [number, number] => [id, placed]);
    const hint = scenario.write(
      dayOf(`${month}-${month.slice(5)}`),
      random.pick(scenario.clerks),
      DATE_HINTS,
    );
    for (const order of orders) order.placed = swapped(order.placed) ?? order.placed;
    return {
      truth: { days },
      sql: () =>
        `INSERT INTO fix_days SELECT id, DATE_FORMAT(placed, '%Y-%d-%m') FROM (SELECT id, placed, MAX(placed) OVER (ORDER BY id) AS latest FROM orders) o WHERE placed < latest`,
      evidence: () =>
        `day and month are swapped in ${orders.length > 1 ? 'portal orders from' : 'portal order'} ${first.id}, as the order numbers and message ${hint.id} show`,
    };
  },

  'cases-for-units'(scenario) {
    const { books, random } = scenario;
    const sizeOf = ({ line }: Sale): number => byId(books.products, line.product_id).case_size;
    const isWhole = (sale: Sale): boolean =>
      !sale.isReturned &&
      firstSent(sale).quantity % sizeOf(sale) === 0 &&
      firstSent(sale).quantity > sizeOf(sale);
    const first = scenario.takeSale(isWhole);
    const { depot_id, day } = firstSent(first);
    const others = scenario.sales.filter(
      (sale) =>
        isWhole(sale) &&
        firstSent(sale).depot_id === depot_id &&
        firstSent(sale).day > day &&
        firstSent(sale).day <= day + 10,
    );
    const spoiled = [
      first,
      ...others.flatMap((sale) =>
        scenario.isFree(sale.order) ? scenario.takeSale((each) => each === sale) : [],
      ),
    ];
    const units = spoiled.map((sale): [number, number] => {
      const { quantity } = firstSent(sale);
      firstSent(sale).quantity /= sizeOf(sale);
      return [sale.line.id, quantity - firstSent(sale).quantity];
    });
    const hint = scenario.write(day + 12, random.pick(scenario.clerks), CASE_HINTS, {
      depot: byId(books.depots, depot_id).name,
    });
    const ids = (): number[] => spoiled.map((sale) => firstSent(sale).id);
    return {
      truth: { units },
      sql: () =>
        `INSERT INTO fix_units SELECT line_id, d.quantity * (case_size - 1) FROM dispatches d JOIN order_lines l ON l.id = line_id JOIN products p ON p.id = product_id WHERE d.id IN (${ids().join(', ')})`,
      evidence: () =>
        `a depot counted cases and not units for some days from dispatch ${ids()[0]}, as the carrier's weights and message ${hint.id} show`,
    };
  },

  'entered-twice'(scenario) {
    const copies = [1, 2].map(() => {
      const sent = firstSent(
        scenario.takeSale(({ line, sent, units }) => sent.length === 1 && 2 * units <= line.quantity),
      );
      const copy = { ...sent, day: sent.day + scenario.random.int(2, 9) };
      scenario.books.dispatches.push(copy);
      return copy;
    });
    return {
      truth: { units: copies.map(({ line_id, quantity }) => [line_id, -quantity]) },
      sql: () =>
        'INSERT INTO fix_units SELECT line_id, MIN(quantity) - SUM(quantity) FROM dispatches GROUP BY line_id, parcel HAVING COUNT(*) > 1',
      evidence: () =>
        `dispatches ${listed(copies.map(({ id }) => id))} repeat earlier rows under a later date, as their parcels' numbers and weights show`,
    };
  },

  'taken-back'(scenario) {
    const { books, random } = scenario;
    const { parcel } = firstSent(scenario.takeSale(({ isReturned }) => !isReturned));
    for (const row of books.carrier_log)
      if (row.parcel === parcel) row.note = fill(random.pick(TAKEN_BACK), { who: anyName(random) });
    return {
      truth: {
        units: books.dispatches
          .filter((row) => row.parcel === parcel)
          .map(({ line_id, quantity }) => [line_id, -quantity]),
      },
      sql: () =>
        `INSERT INTO fix_units SELECT line_id, -quantity FROM dispatches JOIN carrier_log USING (parcel) WHERE note REGEXP 'sender|shipper'`,
      evidence: () => `the customer never kept parcel ${parcel}, as the carrier's note on it says`,
    };
  },

  'wrong-account'(scenario) {
    const { order } = scenario.takeSale();
    const buyer = order.customer_id;
    order.customer_id = otherCustomer(scenario, buyer).id;
    return {
      truth: { buyers: [[order.id, buyer]] },
      sql: () =>
        `INSERT INTO fix_buyers SELECT DISTINCT o.id, c.id FROM orders o JOIN order_lines l ON l.order_id = o.id JOIN dispatches d ON d.line_id = l.id JOIN carrier_log g USING (parcel) JOIN customers c ON c.postcode = g.postcode WHERE c.id <> o.customer_id`,
      evidence: () =>
        `order ${order.id} is entered under customer ${order.customer_id}, while its reference and the carrier's postcode are those of customer ${buyer}`,
    };
  },

  'misposted-payment'(scenario) {
    const payment = scenario.take(scenario.books.payments);
    const payer = payment.customer_id;
    payment.customer_id = otherCustomer(scenario, payer).id;
    const wrong = `FROM payments p JOIN bank_lines b ON b.id = bank_line JOIN customers c ON b.details LIKE CONCAT('% ', c.name, ' %') WHERE c.id <> p.customer_id`;
    return {
      truth: {
        paid: [
          [payer, payment.amount],
          [payment.customer_id, -payment.amount],
        ],
      },
      sql: () =>
        `INSERT INTO fix_paid SELECT c.id, p.amount ${wrong} UNION ALL SELECT p.customer_id, -p.amount ${wrong}`,
      evidence: () =>
        `payment ${payment.id} is entered under customer ${payment.customer_id}, while bank line ${payment.bank_line} names customer ${payer}`,
    };
  },

  'bounced-payment'(scenario) {
    const { payments, bank_lines } = scenario.books;
    const payment = scenario.take(payments);
    const debit = scenario.take(
      bank_lines.filter(({ amount, day }) => amount < 0 && day > payment.day + 2 && day < payment.day + 30),
    );
    scenario.banked.splice(
      scenario.banked.findIndex(({ id }) => id === payment.id),
      1,
    );
    const [means, ...rest] = byId(bank_lines, payment.bank_line).details.split(' ');
    debit.amount = -payment.amount;
    debit.details = `${means} ${scenario.random.pick(['UNPAID', 'RECALLED', 'NOT MET'])} ${rest.at(-1)}`;
    return {
      truth: { paid: [[payment.customer_id, -payment.amount]] },
      sql: () =>
        `INSERT INTO fix_paid SELECT customer_id, back.amount FROM payments p JOIN bank_lines b ON b.id = bank_line JOIN bank_lines back ON back.id = ${debit.id} AND back.amount = -b.amount AND RIGHT(back.details, 5) = RIGHT(b.details, 5)`,
      evidence: () => `the bank took payment ${payment.id} back in line ${debit.id}`,
    };
  },
};
