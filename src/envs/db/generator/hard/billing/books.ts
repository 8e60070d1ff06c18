import type { Table } from '../../../../../engines/mysql/database.ts';
import { calendarFrom } from '../../../../kit/calendar.ts';
import { money } from '../../../../kit/money.ts';

/** A wholesaler's records. A date is a count of days, and money is a count of cents. */

const MONEY = 'decimal(10,2)';
const [int, text, date] = ['int', 'text', 'date'] as const;

const COLUMNS = {
  policies: { id: int, title: text, body: text },
  staff: { id: int, name: text },
  posts: { staff_id: int, title: text, first_day: date, last_day: 'date null' },
  customers: { id: int, name: text, region: text, postcode: int },
  mergers: { customer_id: int, into_id: int, day: date },
  contracts: { id: int, customer_id: int, percent: int, first_day: date, last_day: 'date null' },
  products: { id: int, name: text, grams: int, case_size: int },
  price_list: { id: int, product_id: int, valid_from: date, price: MONEY },
  depots: { id: int, name: text },
  orders: { id: int, customer_id: int, placed: date, channel: text, their_ref: text },
  order_lines: { id: int, order_id: int, product_id: int, quantity: int },
  dispatches: { id: int, line_id: int, depot_id: int, day: date, quantity: int, parcel: int },
  returns: { id: int, line_id: int, day: date, quantity: int, parcel: int },
  carrier_log: { parcel: int, day: date, postcode: int, grams: int, note: text },
  payments: { id: int, customer_id: int, day: date, amount: MONEY, bank_line: int },
  bank_lines: { id: int, day: date, amount: MONEY, details: text },
  messages: { id: int, day: date, author_id: int, reply_to: 'int null', body: text },
} as const;

type Columns = typeof COLUMNS;
type Cell<Type> = Type extends 'text' ? string : Type extends `${string} null` ? number | null : number;
export type Entry<Name extends keyof Columns> = {
  -readonly [Column in keyof Columns[Name]]: Cell<Columns[Name][Column]>;
};
export type Books = { -readonly [Name in keyof Columns]: Entry<Name>[] };

const NAMES = Object.keys(COLUMNS) as (keyof Columns)[];
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

export const { dateOf, dayOf } = calendarFrom('2023-01-01');
export const spoken = (day: number): string =>
  `${Number(dateOf(day).slice(8))} ${MONTHS[Number(dateOf(day).slice(5, 7)) - 1]}`;

export const emptyBooks = (): Books => Object.fromEntries(NAMES.map((name) => [name, []])) as never;

/** Appends an entry, with the id after the last one. */
export function enter<Row extends { id: number }>(rows: Row[], row: Omit<Row, 'id'>, first = 1): Row {
  const entry = { id: (rows.at(-1)?.id ?? first - 1) + 1, ...row } as Row;
  rows.push(entry);
  return entry;
}

/** For tables whose ids have no gap. */
export function byId<Row extends { id: number }>(rows: Row[], id: number): Row {
  const row = rows[id - (rows[0]?.id ?? 0)];
  if (row?.id !== id) throw new Error(`No row has the id ${id}.`);
  return row;
}

/** Leaves out the rows that the `earlier` tables have. */
export function tablesOf(books: Books, earlier: Table[] = []): Table[] {
  return NAMES.map((name, index) => {
    const columns = Object.entries(COLUMNS[name]).map(([column, type]: [string, string]) => ({
      name: column,
      type: type.replace(' null', ''),
    }));
    const rows = (books[name] as Record<string, string | number | null>[])
      .slice(earlier[index]?.rows.length)
      .map((entry) =>
        columns.map(({ name: column, type }) => {
          const cell = entry[column] ?? null;
          if (cell === null) return null;
          return type === date ? dateOf(Number(cell)) : type === MONEY ? money(Number(cell)) : String(cell);
        }),
      );
    return { name, columns, rows };
  });
}
