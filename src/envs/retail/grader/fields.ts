import type { Address, Order, User } from '../world/desk/records.ts';
import type { Table } from '../world/domain.ts';

/** A record in words, for the view and the grader's reason. */

export type Fields = Map<string, string>;

/** A field whose value is one thing in one record, and another in a second. An absent field is empty. */
export interface Difference {
  label: string;
  value: string;
  other: string;
}

export const money = (amount: number): string => `${amount < 0 ? '-' : ''}$${Math.abs(amount).toFixed(2)}`;

export function addressLine({ address1, address2, city, state, zip, country }: Address): string {
  return [address1, address2, city, `${state} ${zip}`, country].filter(Boolean).join(', ');
}

export const titleOf = ({ kind }: Table, id: string): string =>
  `${kind[0]?.toUpperCase()}${kind.slice(1)} ${id}`;

/** Leaves out the fields that are empty. */
export function fieldsFrom(fields: [label: string, value: string | null | undefined][]): Fields {
  return new Map(fields.flatMap(([label, value]) => (value ? [[label, value]] : [])));
}

export function orderFields(order: Order): Fields {
  const named = (ids: string[]): string =>
    ids
      .map((id) => `${order.items.find(({ item_id }) => item_id === id)?.name ?? 'item'} ${id}`)
      .join(', ') || 'nothing';
  const { return_items: returned, exchange_items: exchanged } = order;
  return fieldsFrom([
    ['Status', order.status],
    ['Reason', order.cancel_reason],
    ...order.items.map(({ name, options, item_id, price }, at): [string, string] => [
      `Item ${at + 1}`,
      `${name} ${item_id} (${Object.values(options).join(', ')}), ${money(price)}`,
    ]),
    ['Return', returned && `${named(returned)}, refunded to ${order.return_payment_method_id}`],
    [
      'Exchange',
      exchanged &&
        `${named(exchanged)} for ${order.exchange_new_items?.join(', ')}, with ${money(order.exchange_price_difference ?? 0)} on ${order.exchange_payment_method_id}`,
    ],
    ['Address', addressLine(order.address)],
    ['Tracking', order.fulfillments.flatMap(({ tracking_id }) => tracking_id).join(', ')],
    ...order.payment_history.map(
      ({ transaction_type: type, amount, payment_method_id: method }, at): [string, string] => [
        `Payment ${at + 1}`,
        `${money(amount)} ${type === 'refund' ? 'refunded to' : 'from'} ${method}`,
      ],
    ),
  ]);
}

export function userFields({ email, address, payment_methods }: User): Fields {
  return fieldsFrom([
    ['Email', email],
    ['Address', addressLine(address)],
    ...Object.values(payment_methods).map(({ id, brand, last_four, balance }, at): [string, string] => [
      `Method ${at + 1}`,
      [id, brand && `${brand} ${last_four}`, balance !== undefined && `${money(balance)} left`]
        .filter(Boolean)
        .join(', '),
    ]),
  ]);
}

export function differencesOf(fields: Fields, others: Fields): Difference[] {
  return [...new Set([...fields.keys(), ...others.keys()])]
    .map((label) => ({ label, value: fields.get(label) ?? '', other: others.get(label) ?? '' }))
    .filter(({ value, other }) => value !== other);
}

/** Says what a record holds in `value`, and what it should hold in `other`. */
export function describeDifference({ label, value, other }: Difference): string {
  const field = label.toLowerCase();
  if (!value) return `its ${field} should be "${other}", but it has none`;
  return `its ${field} is "${value}", ${other ? `and should be "${other}"` : 'but it should have none'}`;
}
