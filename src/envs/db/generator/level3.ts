import { money } from '../../kit/money.ts';
import { consultHandbook } from './handbook.ts';
import { daysAgo, TODAY, type Shop } from './shop.ts';
import {
  categoriesOf,
  clearBest,
  ORDER_LINES,
  ordersOf,
  productOf,
  step,
  sum,
  valueOf,
  type Level,
} from './template.ts';

const BY_THE_BOOK = `Follow the shop's handbook as it stands today, ${TODAY}.`;

/** The ids below a customer in the chain of referrals, a list for each generation. */
function generationsBelow(shop: Shop, ids: number[]): number[][] {
  const next = shop.customers.filter(({ referred_by }) => ids.includes(referred_by ?? 0)).map(({ id }) => id);
  return next.length > 0 ? [next, ...generationsBelow(shop, next)] : [];
}

/**
 * In level 3 tasks the agent must discover the tables, read a rule from the data, and take steps that build on each
 * other.
 */
export const level3: Level = {
  size: { products: 16, customers: 14, orders: 70 },
  tables: ['products', 'customers', 'orders', 'handbook'],
  describesTables: false,
  templates: {
    refunds: (shop, random) => {
      const { figure: fee, steps } = consultHandbook(shop, random, 'refunds');
      const { city, name } = random.pick(shop.customers);
      const returns = (gold: boolean): number =>
        sum(
          shop.customers.filter((customer) => customer.city === city && (customer.tier === 'gold') === gold),
          ({ id }) => valueOf(shop, ordersOf(shop, id, 'returned')),
        );
      if (returns(true) === 0 || returns(false) === 0) return undefined;
      const value = `SUM(o.quantity * p.price) FROM ${ORDER_LINES} JOIN customers c ON c.id = o.customer_id WHERE o.status = 'returned' AND c.city = {city}`;
      return {
        request: `How much in all must we refund to the customers who live in the same city as ${name}, that customer included? ${BY_THE_BOOK}`,
        answers: [money(returns(true) + (returns(false) * (100 - fee)) / 100)],
        solution: [
          ...steps,
          step('Which city is it?', `SELECT city FROM customers WHERE name = '${name}'`, 'city'),
          step('Gold customers get everything back.', `SELECT ${value} AND c.tier = 'gold'`, 'gold'),
          step(
            'The others pay the fee.',
            `SELECT {gold} + (100 - {figure}) / 100 * ${value} AND c.tier <> 'gold'`,
          ),
        ],
      };
    },

    restock: (shop, random) => {
      const { figure: spare, steps } = consultHandbook(shop, random, 'restocking');
      const units = (status: string, matches: (product: Shop['products'][number]) => boolean): number =>
        sum(
          shop.orders.filter((order) => order.status === status && matches(productOf(shop, order))),
          ({ quantity }) => quantity,
        );
      const best = clearBest(categoriesOf(shop), (category) =>
        units('delivered', (product) => product.category === category),
      );
      const members = shop.products.filter(({ category }) => category === best);
      const target = (product: Shop['products'][number]): number =>
        spare + units('pending', (other) => other === product);
      const low = members.filter((product) => product.stock < target(product));
      if (
        low.length < 2 ||
        low.length === members.length ||
        low.every((product) => target(product) === spare)
      )
        return undefined;
      const pending =
        "SELECT COALESCE(SUM(quantity), 0) FROM orders WHERE status = 'pending' AND product_id = products.id";
      return {
        request: `Restock every product of the category in which we have delivered the most units. ${BY_THE_BOOK}`,
        change: () => low.forEach((product) => (product.stock = target(product))),
        solution: [
          ...steps,
          step(
            'Which category leads?',
            `SELECT p.category FROM ${ORDER_LINES} WHERE o.status = 'delivered' GROUP BY p.category ORDER BY SUM(o.quantity) DESC LIMIT 1`,
            'category',
          ),
          step(
            'Which of its products are short?',
            `SELECT id FROM products WHERE category = {category} AND stock < {figure} + (${pending})`,
            'ids',
          ),
          step('I top those up.', `UPDATE products SET stock = {figure} + (${pending}) WHERE id IN ({ids})`),
        ],
      };
    },

    'referral-bonus': (shop, random) => {
      const { figure: share, steps } = consultHandbook(shop, random, 'referrals');
      const { id, name } = random.pick(shop.customers);
      const generations = generationsBelow(shop, [id]);
      const values = generations.map((ids) =>
        sum(ids, (member) => valueOf(shop, ordersOf(shop, member, 'delivered'))),
      );
      if (generations.length < 3 || values.includes(0)) return undefined;
      const chain =
        'SELECT id FROM customers WHERE referred_by = {id} UNION SELECT c.id FROM customers c JOIN chain ON c.referred_by = chain.id';
      return {
        request: `How large is the referral bonus of ${name}? ${BY_THE_BOOK}`,
        answers: [money((sum(values, (value) => value) * share) / 100)],
        solution: [
          ...steps,
          step('The chain starts at this id.', `SELECT id FROM customers WHERE name = '${name}'`, 'id'),
          step('I follow it to the end.', `WITH RECURSIVE chain AS (${chain}) SELECT id FROM chain`, 'ids'),
          step(
            'Now the share of their orders.',
            `SELECT SUM(o.quantity * p.price) * {figure} / 100 FROM ${ORDER_LINES} WHERE o.status = 'delivered' AND o.customer_id IN ({ids})`,
          ),
        ],
      };
    },

    'review-tiers': (shop, random) => {
      const { figure: threshold, decoys, steps } = consultHandbook(shop, random, 'tiers');
      const reaching = (least: number): Shop['customers'] =>
        shop.customers.filter(({ id }) => valueOf(shop, ordersOf(shop, id, 'delivered')) >= least * 100);
      const earned = reaching(threshold);
      if (decoys.some((decoy) => reaching(decoy).length === earned.length)) return undefined;
      const lapsed = shop.customers.filter(
        (customer) => customer.tier === 'gold' && !earned.includes(customer),
      );
      // The shop must have a gold customer with no orders, because an inner join would miss that customer.
      if (
        earned.every(({ tier }) => tier === 'gold') ||
        lapsed.every(({ id }) => ordersOf(shop, id).length > 0)
      )
        return undefined;
      return {
        request: `Bring every customer's tier up to date. ${BY_THE_BOOK}`,
        change: () => {
          for (const customer of earned) customer.tier = 'gold';
          for (const customer of lapsed) customer.tier = 'silver';
        },
        solution: [
          ...steps,
          step(
            'Who has earned gold?',
            `SELECT o.customer_id FROM ${ORDER_LINES} WHERE o.status = 'delivered' GROUP BY o.customer_id HAVING SUM(o.quantity * p.price) >= {figure}`,
            'ids',
          ),
          step('They move up.', "UPDATE customers SET tier = 'gold' WHERE id IN ({ids})"),
          step(
            'Other gold customers move down.',
            "UPDATE customers SET tier = 'silver' WHERE tier = 'gold' AND id NOT IN ({ids})",
          ),
        ],
      };
    },

    'merge-accounts': (shop, random) => {
      const { figure: days, decoys, steps } = consultHandbook(shop, random, 'accounts');
      const [kept, dropped] = random.sample(shop.customers, 2).sort((a, b) => a.id - b.id);
      if (!kept || !dropped || dropped.referred_by === kept.id) return undefined;
      const pending = ordersOf(shop, dropped.id, 'pending');
      const olderThan = (age: number): Shop['orders'] =>
        pending.filter(({ placed }) => placed < daysAgo(age));
      const stale = olderThan(days);
      if (decoys.some((decoy) => olderThan(decoy).length === stale.length)) return undefined;
      const referred = shop.customers.filter(({ referred_by }) => referred_by === dropped.id);
      if (stale.length === 0 || stale.length === pending.length || referred.length === 0) return undefined;
      dropped.name = kept.name;
      const accounts = `SELECT id FROM customers WHERE name = '${kept.name}' ORDER BY joined`;
      return {
        request: `${kept.name} has two accounts. Merge them. ${BY_THE_BOOK}`,
        change: () => {
          for (const order of stale) order.status = 'cancelled';
          for (const order of ordersOf(shop, dropped.id)) order.customer_id = kept.id;
          for (const customer of referred) customer.referred_by = kept.id;
          shop.customers = shop.customers.filter((customer) => customer !== dropped);
        },
        solution: [
          ...steps,
          step('The older account stays.', `${accounts} LIMIT 1`, 'kept'),
          step('The newer one goes.', `${accounts} DESC LIMIT 1`, 'dropped'),
          step(
            'Its stale orders are cancelled.',
            `UPDATE orders SET status = 'cancelled' WHERE customer_id = {dropped} AND status = 'pending' AND DATEDIFF('${TODAY}', placed) > {figure}`,
          ),
          step(
            'Its orders move over.',
            'UPDATE orders SET customer_id = {kept} WHERE customer_id = {dropped}',
          ),
          step(
            'So do its referrals.',
            'UPDATE customers SET referred_by = {kept} WHERE referred_by = {dropped}',
          ),
          step('Nothing points to it now.', 'DELETE FROM customers WHERE id = {dropped}'),
        ],
      };
    },
  },
};
