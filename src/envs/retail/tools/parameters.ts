import * as z from 'zod/mini';
import { CANCEL_REASONS } from '../world/desk/writes.ts';
import type { DomainName } from '../world/domains.ts';

/** A parameter means the same in every tool of a domain. Without a schema it is a text, or a list of texts. */
export type Parameter = [sample: unknown, description?: string, schema?: z.ZodMiniType];

const SHARED: Record<string, Parameter> = {
  user_id: ['ann_lee_1234'],
  expression: ['(2.5 + 4) * 3', 'Numbers, spaces, brackets and + - * / only.'],
  summary: ['They ask for a manager.', "The customer's matter, in brief."],
};

const RETAIL: Record<string, Parameter> = {
  email: ['ann@example.com'],
  first_name: ['Ann'],
  last_name: ['Lee'],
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
};

const DATE = 'Written as YYYY-MM-DD.';
const AIRPORT = "An airport's code of three letters.";
const METHOD = "The id of one of the payment methods in the customer's profile.";
const [text, date] = [z.string(), z.string().check(z.describe(DATE))];

const AIRLINE: Record<string, Parameter> = {
  reservation_id: ['AB12CD', 'Six letters or digits.'],
  origin: ['JFK', AIRPORT],
  destination: ['SEA', AIRPORT],
  date: ['2024-05-20', DATE],
  flight_type: ['one_way', undefined, z.enum(['one_way', 'round_trip'])],
  cabin: ['economy', undefined, z.enum(['basic_economy', 'economy', 'business'])],
  flights: [
    [{ flight_number: 'HAT000', date: '2024-05-20' }],
    'Every flight of the trip, in order.',
    z.array(z.object({ flight_number: text, date })),
  ],
  passengers: [
    [{ first_name: 'Ann', last_name: 'Lee', dob: '1990-01-31' }],
    'Everyone who travels, with their date of birth.',
    z.array(z.object({ first_name: text, last_name: text, dob: date })),
  ],
  payment_methods: [
    [{ payment_id: 'credit_card_0000000', amount: 250 }],
    'How much is taken from each method.',
    z.array(z.object({ payment_id: text.check(z.describe(METHOD)), amount: z.number() })),
  ],
  payment_id: ['credit_card_0000000', METHOD],
  total_baggages: [1, 'How many bags the reservation has in all.', z.int()],
  nonfree_baggages: [0, 'How many of those are paid for.', z.int()],
  insurance: ['no', undefined, z.enum(['yes', 'no'])],
  amount: [100, 'In dollars.', z.number()],
  thought: ['The fare rules come first.'],
};

export const PARAMETERS: Record<DomainName, Record<string, Parameter>> = {
  retail: { ...SHARED, ...RETAIL },
  airline: { ...SHARED, ...AIRLINE },
};
