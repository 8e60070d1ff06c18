import { asKey } from './arguments.ts';
import { entryOf, openRecord } from './open-record.ts';
import type { Database, Order, PaymentMethod, Product, User } from './records.ts';
import { refuse } from './tool-error.ts';

/** One episode's database. */
export class Store {
  /** The records that have been opened, by id, in the order of opening. */
  readonly users = new Map<string, User>();
  readonly orders = new Map<string, Order>();

  constructor(readonly original: Database) {}

  user(id: unknown): User {
    return openRecord(this.users, this.original.users, id) ?? refuse('User not found');
  }

  order(id: unknown): Order {
    return openRecord(this.orders, this.original.orders, id) ?? refuse('Order not found');
  }

  /** A payment method of an order's owner. */
  method({ user_id }: Order, id: unknown): PaymentMethod {
    return entryOf(this.user(user_id).payment_methods, id) ?? refuse('Payment method not found');
  }

  product(id: unknown): Product {
    const key = asKey(id);
    return this.original.products.find(({ product_id }) => product_id === key) ?? refuse('Product not found');
  }

  findUser(matches: (user: User) => boolean): string {
    const found = Object.entries(this.original.users).find(([id, user]) =>
      matches(this.users.get(id) ?? user),
    );
    return found?.[0] ?? refuse('User not found');
  }
}
