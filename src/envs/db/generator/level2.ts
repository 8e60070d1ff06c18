import { money } from '../../kit/money.ts';
import { daysAgo, TODAY } from './shop.ts';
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

const MONTHS = ['January', 'February', 'March', 'April', 'May', 'June'];

/** Level 2 tasks describe three tables, and take a join, a grouping, or a look-up before a write. */
export const level2: Level = {
  size: { products: 12, customers: 10, orders: 36 },
  tables: ['products', 'customers', 'orders'],
  describesTables: true,
  templates: {
    'units-bought': (shop, random) => {
      const { id, name } = random.pick(shop.customers);
      const orders = ordersOf(shop, id);
      if (orders.length < 2) return undefined;
      return {
        request: `How many units has ${name} ordered in all, whatever the orders' status?`,
        answers: [sum(orders, ({ quantity }) => quantity)],
        solution: [
          step('Orders name their customer by id.', `SELECT id FROM customers WHERE name = '${name}'`, 'id'),
          step('Now I add up the quantities.', 'SELECT SUM(quantity) FROM orders WHERE customer_id = {id}'),
        ],
      };
    },

    'raise-prices': (shop, random) => {
      const category = random.pick(categoriesOf(shop));
      const percent = random.pick([10, 20, 30]);
      const members = shop.products.filter((product) => product.category === category);
      const raised = members.filter(({ stock }) => stock < 25);
      if (raised.length < 2 || raised.length === members.length) return undefined;
      const affected = `WHERE category = '${category}' AND stock < 25`;
      return {
        request: `Raise prices by ${percent}% in the category ${category}, but only where fewer than 25 are in stock.`,
        change: () => raised.forEach((product) => (product.price = (product.price * (100 + percent)) / 100)),
        solution: [
          step('First I see which products this touches.', `SELECT name, price FROM products ${affected}`),
          step(
            'The same condition guards the change.',
            `UPDATE products SET price = price * 1.${percent} ${affected}`,
          ),
          step('I check the new prices.', `SELECT name, price FROM products ${affected}`),
        ],
      };
    },

    revenue: (shop, random) => {
      const category = random.pick(categoriesOf(shop));
      const sold = shop.orders.filter(
        (order) => order.status === 'delivered' && productOf(shop, order).category === category,
      );
      if (sold.length < 2) return undefined;
      const sql = `SELECT SUM(o.quantity * p.price) FROM ${ORDER_LINES} WHERE o.status = 'delivered' AND p.category = '${category}'`;
      return {
        request: `What is the total value (quantity times price) of the delivered orders in the category ${category}?`,
        answers: [money(valueOf(shop, sold))],
        solution: [step('Prices are in products, so I join.', sql)],
      };
    },

    'place-order': ({ customers, products, orders }, random) => {
      const [customer, product, quantity] = [random.pick(customers), random.pick(products), random.int(2, 9)];
      const id = 101 + orders.length;
      return {
        request: `Record order ${id}: ${customer.name} wants ${quantity} of ${product.name}. It was placed on ${TODAY} and is pending. Change nothing else.`,
        change: () =>
          orders.push({
            id,
            customer_id: customer.id,
            product_id: product.id,
            quantity,
            placed: TODAY,
            status: 'pending',
          }),
        solution: [
          step(
            "I need the customer's id.",
            `SELECT id FROM customers WHERE name = '${customer.name}'`,
            'customer',
          ),
          step("And the product's.", `SELECT id FROM products WHERE name = '${product.name}'`, 'product'),
          step(
            'Now the order.',
            `INSERT INTO orders VALUES (${id}, {customer}, {product}, ${quantity}, '${TODAY}', 'pending')`,
          ),
        ],
      };
    },

    'best-customer': (shop) => {
      const best = clearBest(shop.customers, ({ id }) => valueOf(shop, ordersOf(shop, id, 'delivered')));
      const ranking = `SELECT o.customer_id FROM ${ORDER_LINES} WHERE o.status = 'delivered' GROUP BY o.customer_id ORDER BY SUM(o.quantity * p.price) DESC LIMIT 1`;
      return (
        best && {
          request:
            'Which customer has the highest total value (quantity times price) of delivered orders? Give the name.',
          answers: [best.name],
          solution: [
            step('I rank customers by value.', ranking, 'id'),
            step('That id needs a name.', 'SELECT name FROM customers WHERE id = {id}'),
          ],
        }
      );
    },

    'purge-cancelled': (shop, random) => {
      const date = daysAgo(random.int(80, 200));
      const cancelled = shop.orders.filter(({ status }) => status === 'cancelled');
      const old = cancelled.filter(({ placed }) => placed < date);
      if (old.length < 2 || old.length === cancelled.length) return undefined;
      return {
        request: `Delete the cancelled orders that were placed before ${date}.`,
        change: () => (shop.orders = shop.orders.filter((order) => !old.includes(order))),
        solution: [
          step(
            'Both conditions must hold.',
            `DELETE FROM orders WHERE status = 'cancelled' AND placed < '${date}'`,
          ),
        ],
      };
    },

    'never-ordered': (shop) => ({
      request: 'Which customers have never placed an order? Give their names.',
      answers: shop.customers.filter(({ id }) => ordersOf(shop, id).length === 0).map(({ name }) => name),
      solution: [
        step(
          'They are absent from orders.',
          'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)',
        ),
      ],
    }),

    'cancel-by-city': (shop, random) => {
      const { city } = random.pick(shop.customers);
      const pending = shop.customers
        .filter((customer) => customer.city === city)
        .flatMap(({ id }) => ordersOf(shop, id, 'pending'));
      if (pending.length < 2) return undefined;
      return {
        request: `We cannot ship to ${city}. Set the status of its customers' pending orders to cancelled.`,
        change: () => pending.forEach((order) => (order.status = 'cancelled')),
        solution: [
          step('Who lives there?', `SELECT id FROM customers WHERE city = '${city}'`, 'ids'),
          step(
            'Only their pending orders change.',
            "UPDATE orders SET status = 'cancelled' WHERE status = 'pending' AND customer_id IN ({ids})",
          ),
        ],
      };
    },

    'buyers-in-month': ({ orders }, random) => {
      const month = random.int(1, MONTHS.length);
      const placed = orders.filter((order) => order.placed.startsWith(`2025-0${month}`));
      const buyers = new Set(placed.map((order) => order.customer_id));
      if (buyers.size < 2 || buyers.size === placed.length) return undefined;
      const sql = `SELECT COUNT(DISTINCT customer_id) FROM orders WHERE YEAR(placed) = 2025 AND MONTH(placed) = ${month}`;
      return {
        request: `How many different customers placed an order in ${MONTHS[month - 1]} 2025?`,
        answers: [buyers.size],
        solution: [step('Each customer counts once.', sql)],
      };
    },

    'promote-regulars': (shop, random) => {
      const least = random.int(4, 6);
      const regulars = shop.customers.filter(({ id }) => ordersOf(shop, id).length >= least);
      const promoted = regulars.filter(({ tier }) => tier === 'basic');
      if (promoted.length === 0 || regulars.every(({ tier }) => tier !== 'gold')) return undefined;
      return {
        request: `Move customers from the tier basic to silver if they have placed at least ${least} orders, of any status.`,
        change: () => promoted.forEach((customer) => (customer.tier = 'silver')),
        solution: [
          step(
            'Who has enough orders?',
            `SELECT customer_id FROM orders GROUP BY customer_id HAVING COUNT(*) >= ${least}`,
            'ids',
          ),
          step(
            'Higher tiers stay as they are.',
            "UPDATE customers SET tier = 'silver' WHERE tier = 'basic' AND id IN ({ids})",
          ),
        ],
      };
    },
  },
};
