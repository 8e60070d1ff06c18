import type { Random } from '../../../core/random.ts';
import type { Statement } from '../task.ts';
import type { Order, Product, Shop, TableName } from './shop.ts';

/** A question with its answer, or a request with its effect. Both are worked out here, never by running SQL. */
export type Draft = { request: string; solution: Statement[] } & (
  { answers: (string | number)[] } | { change(): unknown }
);

/** Makes a task from a shop, which it may first prepare. It gives `undefined` if the shop does not suit it. */
export type Template = (shop: Shop, random: Random) => Draft | undefined;

export interface Level {
  size: { products: number; customers: number; orders: number };
  tables: TableName[];
  /** Whether the request lists the tables and their columns. */
  describesTables: boolean;
  templates: Record<string, Template>;
}

export function step(thought: string, sql: string, name?: string): Statement {
  return { thought, sql: `${sql};`, name };
}

export function sum<T>(items: T[], value: (item: T) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

/** The item with the greatest value, unless there is a tie. */
export function clearBest<T>(items: T[], value: (item: T) => number): T | undefined {
  const [first, second] = items.toSorted((a, b) => value(b) - value(a));
  return first !== undefined && second !== undefined && value(first) > value(second) ? first : undefined;
}

export function productOf({ products }: Shop, order: Order): Product {
  const product = products.find(({ id }) => id === order.product_id);
  if (!product) throw new Error(`Order ${order.id} has no product.`);
  return product;
}

/** The value of some orders, in cents. */
export function valueOf(shop: Shop, orders: Order[]): number {
  return sum(orders, (order) => order.quantity * productOf(shop, order).price);
}

export function ordersOf({ orders }: Shop, customer: number, status?: string): Order[] {
  return orders.filter((order) => order.customer_id === customer && (!status || order.status === status));
}

export function categoriesOf({ products }: Shop): string[] {
  return [...new Set(products.map(({ category }) => category))];
}

export const ORDER_LINES = 'orders o JOIN products p ON p.id = o.product_id';
