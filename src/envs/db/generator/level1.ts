import { money } from '../../kit/money.ts';
import { type Product } from './shop.ts';
import { categoriesOf, clearBest, step, sum, type Level, type Template } from './template.ts';

function lookUp(column: string, question: string, answer: (product: Product) => string | number): Template {
  return ({ products }, random) => {
    const product = random.pick(products);
    return {
      request: `${question} the product named ${product.name}?`,
      answers: [answer(product)],
      solution: [step('One row holds it.', `SELECT ${column} FROM products WHERE name = '${product.name}'`)],
    };
  };
}

function overCategory(
  question: string,
  selected: string,
  answer: (members: Product[]) => (string | number)[],
): Template {
  return (shop, random) => {
    const category = random.pick(categoriesOf(shop));
    const members = shop.products.filter((product) => product.category === category);
    if (members.length < 2) return undefined;
    return {
      request: `${question} in the category ${category}?`,
      answers: answer(members),
      solution: [
        step('I filter by category.', `SELECT ${selected} FROM products WHERE category = '${category}'`),
      ],
    };
  };
}

/** Level 1 tasks have one small table, and take one simple statement. */
export const level1: Level = {
  size: { products: 8, customers: 0, orders: 0 },
  tables: ['products'],
  describesTables: true,
  templates: {
    price: lookUp('price', 'What is the price of', ({ price }) => money(price)),

    'set-stock': ({ products }, random) => {
      const product = random.pick(products);
      const stock = random.int(41, 99);
      return {
        request: `Set the stock of the product named ${product.name} to ${stock}.`,
        change: () => (product.stock = stock),
        solution: [
          step('One row changes.', `UPDATE products SET stock = ${stock} WHERE name = '${product.name}'`),
        ],
      };
    },

    count: overCategory('How many products are', 'COUNT(*)', (members) => [members.length]),

    remove: ({ products }, random) => {
      const product = random.pick(products);
      return {
        request: `Delete the product named ${product.name}.`,
        change: () => products.splice(products.indexOf(product), 1),
        solution: [step('One row goes.', `DELETE FROM products WHERE name = '${product.name}'`)],
      };
    },

    stock: lookUp('stock', 'What is the stock of', ({ stock }) => stock),

    add: ({ products }) => {
      const product = products.pop();
      if (!product) return undefined;
      const { id, name, category, price, stock } = product;
      const values = `${id}, '${name}', '${category}', ${money(price)}, ${stock}`;
      return {
        request: `Add a product with id ${id}, name ${name}, category ${category}, price ${money(price)} and stock ${stock}.`,
        change: () => products.push(product),
        solution: [step('All five values are given.', `INSERT INTO products VALUES (${values})`)],
      };
    },

    dearest: ({ products }) => {
      const dearest = clearBest(products, ({ price }) => price);
      return (
        dearest && {
          request: 'What is the name of the product with the highest price?',
          answers: [dearest.name],
          solution: [step('I sort by price.', 'SELECT name FROM products ORDER BY price DESC LIMIT 1')],
        }
      );
    },

    list: overCategory('What are the names of the products', 'name', (members) =>
      members.map(({ name }) => name),
    ),

    'set-price': ({ products }, random) => {
      const product = random.pick(products);
      const price = product.price + random.int(1, 19) * 25;
      return {
        request: `Change the price of the product named ${product.name} to ${money(price)}.`,
        change: () => (product.price = price),
        solution: [
          step(
            'One row changes.',
            `UPDATE products SET price = ${money(price)} WHERE name = '${product.name}'`,
          ),
        ],
      };
    },

    total: overCategory('What is the total stock of the products', 'SUM(stock)', (members) => [
      sum(members, ({ stock }) => stock),
    ]),
  },
};
