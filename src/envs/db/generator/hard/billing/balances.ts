import { groupBy } from '../../../../../core/group-by.ts';
import type { Statement } from '../../../task.ts';
import { step, sum } from '../../template.ts';
import { byId, type Books } from './books.ts';

/** What each customer owes: once in TypeScript, for the check, and once in SQL, for the reference solver. */

/** How the truth differs from the tables. Each pair starts with the id of a line, an order or a customer. */
export interface Truth {
  /** Further units that a line's customer has kept. */
  units?: [line: number, units: number][];
  prices?: [line: number, cents: number][];
  days?: [order: number, day: number][];
  buyers?: [order: number, customer: number][];
  /** Further money that a customer has paid. */
  paid?: [customer: number, cents: number][];
}

export function listPrice({ price_list }: Books, product: number, day: number): number {
  const valid = price_list.filter((row) => row.product_id === product && row.valid_from <= day);
  return valid.reduce((best, row) => (row.valid_from >= best.valid_from ? row : best)).price;
}

function discount({ contracts }: Books, customer: number, day: number): number {
  const valid = contracts.filter(
    (row) => row.customer_id === customer && row.first_day <= day && day <= (row.last_day ?? day),
  );
  return Math.max(0, ...valid.map(({ percent }) => percent));
}

export function survivorOf(books: Books, customer: number): number {
  const merger = books.mergers.find(({ customer_id }) => customer_id === customer);
  return merger ? survivorOf(books, merger.into_id) : customer;
}

/** Amounts in cents, each with the customer who owes it. */
export type Charges = [customer: number, cents: number][];

/** What the tables charge as they stand, and what a truth adds to that. Truths that share no order add up. */
export function ledgerOf(books: Books): { charges: Charges; effectOf(truth: Truth): Charges } {
  const kept = new Map<number, number>();
  for (const { line_id, quantity } of books.dispatches)
    kept.set(line_id, (kept.get(line_id) ?? 0) + quantity);
  for (const { line_id, quantity } of books.returns) kept.set(line_id, (kept.get(line_id) ?? 0) - quantity);
  const linesOf = groupBy(books.order_lines, ({ order_id }) => order_id);

  function charge(id: number, { units = [], prices, days, buyers }: Truth = {}): Charges[number] {
    const line = byId(books.order_lines, id);
    const order = byId(books.orders, line.order_id);
    const buyer = buyers?.find(([each]) => each === order.id)?.[1] ?? order.customer_id;
    const day = days?.find(([each]) => each === order.id)?.[1] ?? order.placed;
    const price =
      prices?.find(([each]) => each === id)?.[1] ??
      (listPrice(books, line.product_id, day) * (100 - discount(books, buyer, day))) / 100;
    return [buyer, price * ((kept.get(id) ?? 0) + sum(units, ([each, more]) => (each === id ? more : 0)))];
  }

  function effectOf(truth: Truth): Charges {
    const { units = [], prices = [], days = [], buyers = [], paid = [] } = truth;
    const lines = new Set([
      ...[...units, ...prices].map(([line]) => line),
      ...[...days, ...buyers].flatMap(([order]) => linesOf.get(order) ?? []).map(({ id }) => id),
    ]);
    return [
      ...[...lines].map((id) => charge(id, truth)),
      ...negated([...[...lines].map((id) => charge(id)), ...paid]),
    ];
  }
  const paid = books.payments.map(({ customer_id, amount }): Charges[number] => [customer_id, -amount]);
  return { charges: [...books.order_lines.map(({ id }) => charge(id)), ...paid], effectOf };
}

export const negated = (charges: Charges): Charges => charges.map(([customer, cents]) => [customer, -cents]);

/** The reference notes what it finds in these tables, which mirror `Truth`. */
export const SET_UP: Statement = step(
  'I will note corrections in tables of my own.',
  `CREATE TABLE fix_units (line_id INT, units INT);
CREATE TABLE fix_prices (line_id INT, price DECIMAL(10,2));
CREATE TABLE noted (kind TEXT, target INT, message_id INT);
CREATE TABLE fix_days (order_id INT, placed DATE);
CREATE TABLE fix_buyers (order_id INT, customer_id INT);
CREATE TABLE fix_paid (customer_id INT, amount DECIMAL(10,2))`,
);

export type NoteKind = 'price' | 'percent' | 'free' | 'over' | 'back' | 'cash';

const AMOUNT = "REGEXP_SUBSTR(body, '[0-9]+[.][0-9]{2}')";
const NOTED = 'FROM noted JOIN messages m ON m.id = message_id';

export const READ_NOTES: Statement = step(
  'I take the figures from the messages that I noted.',
  `INSERT INTO fix_prices SELECT target, SUM(${AMOUNT}) ${NOTED} WHERE kind = 'price' GROUP BY target;
INSERT INTO fix_prices SELECT target, 0 FROM noted WHERE kind = 'free';
INSERT INTO fix_prices SELECT target, 0.01 * (100 - REGEXP_SUBSTR(body, '[0-9]+(?=%)')) * (SELECT price FROM price_list p
  WHERE p.product_id = l.product_id AND valid_from <= o.placed ORDER BY valid_from DESC, p.id DESC LIMIT 1)
  ${NOTED} JOIN order_lines l ON l.id = target JOIN orders o ON o.id = l.order_id WHERE kind = 'percent';
INSERT INTO fix_units SELECT target, IF(kind = 'over', 1, -1) * REGEXP_SUBSTR(body, '[0-9]+(?= units)') ${NOTED} WHERE kind IN ('over', 'back');
INSERT INTO fix_paid SELECT target, ${AMOUNT} ${NOTED} WHERE kind = 'cash'`,
);

export const createView = (view: string): Statement =>
  step(
    'The policies and the corrections give each balance.',
    `CREATE VIEW ${view} AS WITH RECURSIVE
chain (id, account) AS (SELECT id, id FROM customers UNION ALL SELECT c.id, m.into_id FROM chain c JOIN mergers m ON m.customer_id = c.account),
sale AS (SELECT o.id, COALESCE(b.customer_id, o.customer_id) AS buyer, COALESCE(d.placed, o.placed) AS placed
  FROM orders o LEFT JOIN fix_buyers b ON b.order_id = o.id LEFT JOIN fix_days d ON d.order_id = o.id),
kept AS (SELECT line_id, SUM(quantity) AS units FROM (SELECT line_id, quantity FROM dispatches
  UNION ALL SELECT line_id, -quantity FROM returns UNION ALL SELECT line_id, units FROM fix_units) m GROUP BY line_id),
entry AS (SELECT s.buyer AS id, k.units * COALESCE(
    (SELECT price FROM fix_prices f WHERE f.line_id = l.id),
    (SELECT price FROM price_list p WHERE p.product_id = l.product_id AND valid_from <= s.placed ORDER BY valid_from DESC, p.id DESC LIMIT 1)
    * 0.01 * (100 - (SELECT COALESCE(MAX(percent), 0) FROM contracts c WHERE c.customer_id = s.buyer AND s.placed BETWEEN first_day AND COALESCE(last_day, s.placed)))) AS amount
  FROM kept k JOIN order_lines l ON l.id = k.line_id JOIN sale s ON s.id = l.order_id
  UNION ALL SELECT customer_id, -amount FROM payments UNION ALL SELECT customer_id, -amount FROM fix_paid)
SELECT c.account AS customer_id, COALESCE(SUM(e.amount), 0) AS balance FROM chain c LEFT JOIN entry e ON e.id = c.id
WHERE c.account NOT IN (SELECT customer_id FROM mergers) GROUP BY c.account`,
  );
