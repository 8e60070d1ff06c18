import * as z from 'zod/mini';

/** The shop's records. Their fields stand in the order in which upstream prints them. */

const [text, amount] = [z.string(), z.number()];
const texts = z.array(text);
const options = z.record(text, text);
const unset = <T extends z.ZodMiniType>(schema: T): z.ZodMiniDefault<z.ZodMiniNullable<T>> =>
  z._default(z.nullable(schema), null);

export const addressSchema = z.object({
  address1: text,
  address2: text,
  city: text,
  country: text,
  state: text,
  zip: text,
});
export type Address = z.infer<typeof addressSchema>;

const variantSchema = z.object({ item_id: text, options, available: z.boolean(), price: amount });
export type Variant = z.infer<typeof variantSchema>;

/**
 * Variants are a list here. Upstream keys them by id, but a JavaScript object would reorder ids that look like
 * numbers.
 */
const productSchema = z.object({ name: text, product_id: text, variants: z.array(variantSchema) });
export type Product = z.infer<typeof productSchema>;

const methodSchema = z.object({
  source: z.enum(['credit_card', 'gift_card', 'paypal']),
  id: text,
  brand: z.optional(text),
  last_four: z.optional(text),
  /** Only a gift card has one. */
  balance: z.optional(amount),
});
export type PaymentMethod = z.infer<typeof methodSchema>;

const userSchema = z.object({
  user_id: text,
  name: z.object({ first_name: text, last_name: text }),
  address: addressSchema,
  email: text,
  payment_methods: z.record(text, methodSchema),
  orders: texts,
});
export type User = z.infer<typeof userSchema>;

const orderSchema = z.object({
  order_id: text,
  user_id: text,
  address: addressSchema,
  items: z.array(z.object({ name: text, product_id: text, item_id: text, price: amount, options })),
  status: text,
  fulfillments: z.array(z.object({ tracking_id: texts, item_ids: texts })),
  payment_history: z.array(
    z.object({ transaction_type: z.enum(['payment', 'refund']), amount, payment_method_id: text }),
  ),
  cancel_reason: unset(text),
  exchange_items: unset(texts),
  exchange_new_items: unset(texts),
  exchange_payment_method_id: unset(text),
  exchange_price_difference: unset(amount),
  return_items: unset(texts),
  return_payment_method_id: unset(text),
});
export type Order = z.infer<typeof orderSchema>;
export type OrderItem = Order['items'][number];

/** An order for which no return, exchange or cancellation has been requested. */
export const newOrder = (fields: z.input<typeof orderSchema>): Order => orderSchema.parse(fields);

export const databaseSchema = z.object({
  products: z.array(productSchema),
  users: z.record(text, userSchema),
  orders: z.record(text, orderSchema),
});
export type Database = z.infer<typeof databaseSchema>;
