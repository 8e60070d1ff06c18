import type { Call } from '../../../../core/tool.ts';
import { asKey, lowered } from './arguments.ts';
import { calculator } from './calculate.ts';
import { operationIn, perform, TRANSFER_TO_HUMAN, type Operation, type ToolResult } from './operation.ts';
import { printJson } from './print.ts';
import type { Store } from './store.ts';
import { refuse } from './tool-error.ts';
import {
  cancelOrder,
  changeItems,
  changeOrderAddress,
  changePayment,
  changeUserAddress,
  exchangeItems,
  returnItems,
} from './writes.ts';

const ADDRESS = ['address1', 'address2', 'city', 'state', 'country', 'zip'];
const SWAP = ['order_id', 'item_ids', 'new_item_ids', 'payment_method_id'];

export const OPERATIONS = {
  find_user_id_by_email: {
    label: 'Find by email',
    description: "Find a customer's user id by their email address.",
    parameters: ['email'],
    run: (store, { email }) => store.findUser((user) => user.email.toLowerCase() === lowered(email)),
  },
  find_user_id_by_name_zip: {
    label: 'Find by name',
    description:
      "Find a customer's user id by their name and zip code, if their email address does not find them.",
    parameters: ['first_name', 'last_name', 'zip'],
    run: (store, { first_name, last_name, zip }) =>
      store.findUser(
        ({ name, address }) =>
          name.first_name.toLowerCase() === lowered(first_name) &&
          name.last_name.toLowerCase() === lowered(last_name) &&
          address.zip === zip,
      ),
  },
  get_user_details: {
    label: 'Customer',
    description: "Get a customer's address, payment methods and order ids.",
    parameters: ['user_id'],
    run: (store, { user_id }) => store.user(user_id),
  },
  get_order_details: {
    label: 'Order',
    description: "Get an order's status, items, tracking ids and payments.",
    parameters: ['order_id'],
    run: (store, { order_id }) => store.order(order_id),
  },
  get_product_details: {
    label: 'Product',
    description: "Get all of a product's variants, with their item ids, options, prices and availability.",
    parameters: ['product_id'],
    run(store, { product_id }) {
      const product = store.product(product_id);
      return { ...product, variants: new Map(product.variants.map((variant) => [variant.item_id, variant])) };
    },
  },
  get_item_details: {
    label: 'Item',
    description: "Get one variant's options, price and availability.",
    parameters: ['item_id'],
    run(store, args) {
      const [id, variants] = [
        asKey(args.item_id),
        store.original.products.flatMap(({ variants }) => variants),
      ];
      return variants.find(({ item_id }) => item_id === id) ?? refuse('Item not found');
    },
  },
  list_all_product_types: {
    label: 'All products',
    description: 'List the name and product id of everything that the shop sells.',
    parameters: [],
    run: ({ original }) =>
      printJson(new Map(original.products.map(({ name, product_id }) => [name, product_id])), true),
  },
  calculate: calculator('Invalid characters in expression'),
  cancel_pending_order: {
    label: 'Cancel',
    description: 'Cancel a pending order and refund it, once the customer has confirmed.',
    parameters: ['order_id', 'reason'],
    writes: true,
    run: cancelOrder,
  },
  modify_user_address: {
    label: "Customer's address",
    description:
      "Change the default address in a customer's profile, once they have confirmed. Orders keep theirs.",
    parameters: ['user_id', ...ADDRESS],
    writes: true,
    run: changeUserAddress,
  },
  modify_pending_order_address: {
    label: "Order's address",
    description: 'Change where a pending order is shipped, once the customer has confirmed.',
    parameters: ['order_id', ...ADDRESS],
    writes: true,
    run: changeOrderAddress,
  },
  modify_pending_order_payment: {
    label: 'Change payment',
    description: 'Pay for a pending order by another method, once the customer has confirmed.',
    parameters: ['order_id', 'payment_method_id'],
    writes: true,
    run: changePayment,
  },
  modify_pending_order_items: {
    label: 'Change items',
    description:
      'Replace items of a pending order by other variants of the same products, once the customer has confirmed. It works once for an order.',
    parameters: SWAP,
    writes: true,
    run: changeItems,
  },
  exchange_delivered_order_items: {
    label: 'Exchange',
    description:
      'Exchange items of a delivered order for other variants of the same products, once the customer has confirmed. An order allows one exchange or return.',
    parameters: SWAP,
    writes: true,
    run: exchangeItems,
  },
  return_delivered_order_items: {
    label: 'Return',
    description:
      'Return items of a delivered order, once the customer has confirmed. They are emailed how to send them back.',
    parameters: ['order_id', 'item_ids', 'payment_method_id'],
    writes: true,
    run: returnItems,
  },
  transfer_to_human_agents: TRANSFER_TO_HUMAN,
} satisfies Record<string, Operation<Store>>;

export type OperationName = keyof typeof OPERATIONS;

export function runCall(store: Store, { tool, args }: Call): ToolResult {
  const operation = operationIn<Store>(OPERATIONS, tool);
  if (!operation) return { text: `Error: Tool '${tool}' not found.`, failed: true };
  return perform(operation, store, args, { name: `RetailTools.${tool}`, print: printJson });
}
