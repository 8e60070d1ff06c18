import * as z from 'zod/mini';
import { defineTool, type Tool } from '../../core/tool.ts';
import { OPERATIONS, type Operation } from './world/desk/operations.ts';
import { CANCEL_REASONS } from './world/desk/writes.ts';
import { RESPOND, TRANSFER } from './tools/names.ts';

export const writeCall = (tool: string, args: unknown): string => `Action: ${tool} ${JSON.stringify(args)}`;

/** Each parameter's sample, and its description. A parameter means the same in every tool. */
const PARAMETERS: Record<string, [sample: string | string[], description?: string]> = {
  email: ['ann@example.com'],
  first_name: ['Ann'],
  last_name: ['Lee'],
  user_id: ['ann_lee_1234'],
  order_id: ['#W0000000', 'With the "#" that it starts with.'],
  product_id: ['1111111111', 'Not an item id.'],
  item_id: ['2222222222', 'Not a product id.'],
  item_ids: [['2222222222'], 'Item ids from the order. Repeat one that is meant twice.'],
  new_item_ids: [['3333333333'], 'What replaces each of item_ids, in the same order.'],
  payment_method_id: [
    'credit_card_0000000',
    "One of the ids in the customer's details, to pay with or refund to.",
  ],
  reason: [CANCEL_REASONS[0], `Either "${CANCEL_REASONS.join('" or "')}".`],
  address1: ['1 Main Street', 'The number and the street.'],
  address2: ['Suite 2', 'The apartment or suite, or empty.'],
  city: ['Austin'],
  state: ['TX', 'Two letters, such as "TX".'],
  country: ['USA', 'Such as "USA".'],
  zip: ['73301'],
  expression: ['(2.5 + 4) * 3', 'Numbers, spaces, brackets and + - * / only.'],
  summary: ['They ask for a manager.', "The customer's matter, in brief."],
};

function schemaOf(name: string): z.ZodMiniType {
  const [sample, description] = PARAMETERS[name] ?? [];
  const schema = Array.isArray(sample) ? z.array(z.string()) : z.string();
  return description ? schema.check(z.describe(description)) : schema;
}

export const DESK_TOOLS = Object.entries<Operation>(OPERATIONS).map(
  ([name, { label, description, parameters, writes }]): Tool => ({
    name,
    label,
    description,
    parameters: z.object(Object.fromEntries(parameters.map((key) => [key, schemaOf(key)]))),
    sample: Object.fromEntries(parameters.map((key) => [key, PARAMETERS[key]?.[0]])),
    onlyLooks: () => !writes && name !== TRANSFER,
    write: (args) => writeCall(name, args),
  }),
);

export const respond = defineTool({
  name: RESPOND,
  label: 'Say',
  speaks: true,
  description: 'Write to the customer.',
  parameters: z.object({ message: z.string() }),
  sample: { message: 'Is there anything else that I can do for you?' },
  write: ({ message }) => message,
  onlyLooks: () => true,
  inWords: true,
});
