import { groupBy } from '../../../../../core/group-by.ts';
import type { Statement } from '../../../task.ts';
import { step } from '../../template.ts';
import { byId, type Books } from './books.ts';

/** What each customer owes: once in TypeScript, for the check, and once in SQL, for the reference solver. */

/** How the truth differs from the tables. Each pair starts with the id of a line, an order or a customer. */
export interface Truth {
  /** Further units that a line's customer has kept. */
  units?: [line: number, units: number][];
  /** Of two prices for a line, the later counts. */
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

/** The balance of each surviving account, in cents. */
export function balancesOf(books: Books, truths: Truth[]): Map<number, number> {
  const all = (key: keyof Truth): [number, number][] => truths.flatMap((truth) => truth[key] ?? []);
  const [prices, days, buyers] = [new Map(all('prices')), new Map(all('days')), new Map(all('buyers'))];
  const balances = new Map(books.customers.map(({ id }) => [survivorOf(books, id), 0]));
  const charge = (customer: number, cents: number): void => {
    const account = survivorOf(books, customer);
    balances.set(account, (balances.get(account) ?? 0) + cents);
  };
  const moves = [
    ...books.dispatches.map(({ line_id, quantity }) => [line_id, quantity] as const),
    ...books.returns.map(({ line_id, quantity }) => [line_id, -quantity] as const),
    ...all('units'),
  ];
  for (const [id, own] of groupBy(moves, ([line]) => line)) {
    const line = byId(books.order_lines, id);
    const order = byId(books.orders, line.order_id);
    const [buyer, day] = [buyers.get(order.id) ?? order.customer_id, days.get(order.id) ?? order.placed];
    const price =
      prices.get(id) ?? (listPrice(books, line.product_id, day) * (100 - discount(books, buyer, day))) / 100;
    for (const [, units] of own) charge(buyer, units * price);
  }
  for (const { customer_id, amount } of books.payments) charge(customer_id, -amount);
  for (const [customer, cents] of all('paid')) charge(customer, -cents);
  return balances;
}

/** The reference notes what it finds in these tables, which mirror `Truth`. */
export const SET_UP: Statement = step(
  'I will note corrections in tables of my own.',
  `CREATE TABLE fix_units (line_id INT, units INT);
CREATE TABLE fix_prices (line_id INT, price DECIMAL(10,2), message_id INT);
CREATE TABLE fix_days (order_id INT, placed DATE);
CREATE TABLE fix_buyers (order_id INT, customer_id INT);
CREATE TABLE fix_paid (customer_id INT, amount DECIMAL(10,2))`,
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
    (SELECT price FROM fix_prices f WHERE f.line_id = l.id ORDER BY message_id DESC LIMIT 1),
    (SELECT price FROM price_list p WHERE p.product_id = l.product_id AND valid_from <= s.placed ORDER BY valid_from DESC, p.id DESC LIMIT 1)
    * 0.01 * (100 - (SELECT COALESCE(MAX(percent), 0) FROM contracts c WHERE c.customer_id = s.buyer AND s.placed BETWEEN first_day AND COALESCE(last_day, s.placed)))) AS amount
  FROM kept k JOIN order_lines l ON l.id = k.line_id JOIN sale s ON s.id = l.order_id
  UNION ALL SELECT customer_id, -amount FROM payments UNION ALL SELECT customer_id, -amount FROM fix_paid)
SELECT c.account AS customer_id, COALESCE(SUM(e.amount), 0) AS balance FROM chain c LEFT JOIN entry e ON e.id = c.id
WHERE c.account NOT IN (SELECT customer_id FROM mergers) GROUP BY c.account`,
  );
