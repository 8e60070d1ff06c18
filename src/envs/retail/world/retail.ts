import { orderFields, userFields } from '../grader/fields.ts';
import { harmToShop } from '../grader/harm.ts';
import { ENDINGS } from './customer.ts';
import { OPERATIONS, runCall } from './desk/operations.ts';
import type { Database, Order, User } from './desk/records.ts';
import { Store } from './desk/store.ts';
import type { Domain, Table } from './domain.ts';

/** τ²-bench's shop. */
export const retail: Domain<Store> = {
  ending: ENDINGS.retail,
  maxErrors: 10,
  maxCalls: Infinity,
  endsOnTransfer: false,
  answersEveryStep: false,
  // Upstream's rule, except that `12.5` is not found within `112.50`.
  tells: (message, fact) =>
    message
      .split(fact)
      .some((after, at, pieces) => at > 0 && !/\d$/.test(pieces[at - 1] ?? '') && !/^0*[1-9]/.test(after)),
  operations: OPERATIONS,
  open: (database: Database) => new Store(database),
  runCall,
  tables: ({ orders, users, original }): [Table<Order>, Table<User>] => [
    { kind: 'order', opened: orders, original: original.orders, fieldsOf: orderFields },
    {
      kind: 'customer',
      opened: users,
      original: original.users,
      fieldsOf: userFields,
      cardOf: ({ name, orders }) => ({ title: `${name.first_name} ${name.last_name}`, orders }),
    },
  ],
  harmOf: harmToShop,
};
