import { CITIES, FIRST_NAMES, LAST_NAMES, SHOPS } from '../../../../fixtures/db/shop-words.ts';
import type { Random } from '../../../core/random.ts';
import type { Table } from '../../../engines/mysql/database.ts';
import { money } from '../../kit/money.ts';

export const TODAY = '2025-06-30';
const DAY_MS = 86_400_000;

export interface Product {
  id: number;
  name: string;
  category: string;
  /** In cents, so that the generator's sums are exact. */
  price: number;
  stock: number;
}

export interface Customer {
  id: number;
  name: string;
  city: string;
  tier: string;
  joined: string;
  referred_by: number | null;
}

export interface Order {
  id: number;
  customer_id: number;
  product_id: number;
  quantity: number;
  placed: string;
  status: string;
}

export interface Rule {
  topic: string;
  valid_from: string;
  rule: string;
}

export interface Shop {
  database: string;
  products: Product[];
  customers: Customer[];
  orders: Order[];
  handbook: Rule[];
}

export type TableName = Exclude<keyof Shop, 'database'>;

const MONEY = 'decimal(8,2)';
const COLUMNS: { [Name in TableName]: Record<keyof Shop[Name][number], string> } = {
  products: { id: 'int', name: 'varchar(40)', category: 'varchar(20)', price: MONEY, stock: 'int' },
  customers: {
    id: 'int',
    name: 'varchar(40)',
    city: 'varchar(20)',
    tier: 'varchar(10)',
    joined: 'date',
    referred_by: 'int',
  },
  orders: {
    id: 'int',
    customer_id: 'int',
    product_id: 'int',
    quantity: 'int',
    placed: 'date',
    status: 'varchar(10)',
  },
  handbook: { topic: 'varchar(20)', valid_from: 'date', rule: 'text' },
};

const STATUSES = ['delivered', 'delivered', 'delivered', 'pending', 'returned', 'cancelled'];

export function daysAgo(days: number): string {
  return new Date(Date.parse(TODAY) - days * DAY_MS).toISOString().slice(0, 10);
}

export function makeShop(
  random: Random,
  size: { products: number; customers: number; orders: number },
): Shop {
  const { database, goods } = random.pick(SHOPS);
  const range = Object.entries(goods).flatMap(([category, names]) =>
    names.map((name) => ({ name, category })),
  );
  const products = random.sample(range, size.products).map((product, index) => ({
    id: index + 1,
    ...product,
    price: random.int(15, 600) * 10,
    stock: random.int(2, 40),
  }));

  const cities = random.sample(CITIES, 4);
  const customers = random.sample(FIRST_NAMES, size.customers).map((first, index) => ({
    id: index + 1,
    name: `${first} ${random.pick(LAST_NAMES)}`,
    city: random.pick(cities),
    tier: random.pick(['basic', 'basic', 'silver', 'gold']),
    joined: daysAgo(900 - index * 30 - random.int(0, 29)),
    referred_by: index > 1 && random.chance(0.75) ? random.int(Math.max(1, index - 4), index) : null,
  }));

  const buyers = random.sample(customers, size.customers - 2);
  const orders = random
    .sample([...Array(300).keys()], size.orders)
    .sort((a, b) => b - a)
    .map((age, index) => ({
      id: 101 + index,
      customer_id: random.pick(buyers).id,
      product_id: random.pick(products).id,
      quantity: random.int(1, 6),
      placed: daysAgo(age + 1),
      status: random.pick(STATUSES),
    }));
  return { database, products, customers, orders, handbook: [] };
}

export function tableOf(shop: Shop, name: TableName): Table {
  const columns = Object.entries(COLUMNS[name]).map(([column, type]) => ({ name: column, type }));
  const rows = shop[name].map((record) => {
    const cells = new Map<string, string | number | null>(Object.entries(record));
    return columns.map(({ name: column, type }) => {
      const cell = cells.get(column) ?? null;
      return cell === null ? null : type === MONEY ? money(Number(cell)) : String(cell);
    });
  });
  return { name, columns, rows };
}
