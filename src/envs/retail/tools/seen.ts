import { isRecord, parseJson } from '../../../core/json.ts';
import { money } from '../grader/fields.ts';
import type { Order, User, Variant } from '../world/desk/records.ts';
import { RESERVATION_ID, TRAVELLER_ID } from './ids.ts';

/** What the results of an episode's calls have shown, for a person to pick from. It knows nothing that they did not show. */

export interface SeenProduct {
  name: string;
  product_id: string;
  variants: Record<string, Variant>;
}

/** The newest state of each record that has this field, in the order in which they were first shown. */
function recordsWith<T>(field: keyof T & string, id: keyof T & string, results: string[]): T[] {
  const records = results
    .map((text) => parseJson(text))
    .filter(isRecord)
    .filter((record) => field in record);
  return [...new Map(records.map((record) => [record[id], record as T])).values()];
}

export const productsIn = (results: string[]): SeenProduct[] =>
  recordsWith('variants', 'product_id', results);
export const ordersIn = (results: string[]): Order[] => recordsWith('items', 'order_id', results);
const usersIn = (results: string[]): User[] => recordsWith('payment_methods', 'email', results);

export const describeOptions = ({ options }: Pick<Variant, 'options'>): string =>
  Object.values(options).join(', ');

type Suggestion = [value: string, words: string];

const items = (results: string[]): Suggestion[] =>
  ordersIn(results).flatMap(({ order_id, items }) =>
    items.map((item): Suggestion => [item.item_id, `${item.name} (${describeOptions(item)}) in ${order_id}`]),
  );

const methods = (results: string[]): Suggestion[] =>
  usersIn(results).flatMap(({ payment_methods }) =>
    Object.entries(payment_methods).map(([id, { balance }]): Suggestion => [
      id,
      balance === undefined ? id : `${id}, ${money(balance)} left`,
    ]),
  );

const idsLike =
  (pattern: RegExp): ((results: string[]) => Suggestion[]) =>
  (results) =>
    results.flatMap((text) => text.match(pattern) ?? []).map((id) => [id, id]);

const SUGGESTIONS: Record<string, (results: string[]) => Suggestion[]> = {
  user_id: idsLike(TRAVELLER_ID),
  order_id: idsLike(/#W\d+/g),
  reservation_id: idsLike(RESERVATION_ID),
  item_id: items,
  item_ids: items,
  payment_method_id: methods,
  payment_id: methods,
  product_id: (results) =>
    ordersIn(results).flatMap(({ items }) =>
      items.map(({ product_id, name }): Suggestion => [product_id, name]),
    ),
  new_item_ids: (results) =>
    productsIn(results).flatMap(({ name, variants }) =>
      Object.values(variants)
        .filter(({ available }) => available)
        .map((variant): Suggestion => [
          variant.item_id,
          `${name} (${describeOptions(variant)}), ${money(variant.price)}`,
        ]),
    ),
};

export const suggest = (argument: string, results: string[]): Map<string, string> =>
  new Map(SUGGESTIONS[argument]?.(results));
