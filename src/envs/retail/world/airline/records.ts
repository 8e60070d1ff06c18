import * as z from 'zod/mini';
import { addressSchema } from '../desk/records.ts';

/** The airline's records. Their fields stand in the order in which upstream prints them. */

const [text, amount] = [z.string(), z.number()];
const byCabin = z.record(text, amount);
const personSchema = z.object({ first_name: text, last_name: text, dob: text });

/** A flight on one date. Only one that is `available` has seats and prices, and no tool shows any other. */
const departureSchema = z.object({
  status: text,
  available_seats: z.optional(byCabin),
  prices: z.optional(byCabin),
});
export type Departure = z.infer<typeof departureSchema>;

const flightSchema = z.object({
  flight_number: text,
  origin: text,
  destination: text,
  scheduled_departure_time_est: text,
  scheduled_arrival_time_est: text,
  dates: z.record(text, departureSchema),
});
export type Flight = z.infer<typeof flightSchema>;

const methodSchema = z.object({
  source: z.enum(['credit_card', 'gift_card', 'certificate']),
  brand: z.optional(text),
  last_four: z.optional(text),
  /** What is left on a gift card, or what a certificate is worth. */
  amount: z.optional(amount),
  id: text,
});
export type Method = z.infer<typeof methodSchema>;

const travellerSchema = z.object({
  name: z.object({ first_name: text, last_name: text }),
  address: addressSchema,
  email: text,
  dob: text,
  payment_methods: z.record(text, methodSchema),
  saved_passengers: z.array(personSchema),
  membership: text,
  reservations: z.array(text),
});
export type Traveller = z.infer<typeof travellerSchema>;

const legSchema = z.object({
  origin: text,
  destination: text,
  flight_number: text,
  date: text,
  price: amount,
});
export type Leg = z.infer<typeof legSchema>;

const paymentSchema = z.object({ payment_id: text, amount });
export type Payment = z.infer<typeof paymentSchema>;

const reservationSchema = z.object({
  reservation_id: text,
  user_id: text,
  origin: text,
  destination: text,
  flight_type: text,
  cabin: text,
  flights: z.array(legSchema),
  passengers: z.array(personSchema),
  payment_history: z.array(paymentSchema),
  created_at: text,
  total_baggages: amount,
  nonfree_baggages: amount,
  insurance: text,
  /** Present once it is cancelled. */
  status: z.optional(text),
});

/** The fields in which upstream stores whatever an agent gives. */
type Unchecked =
  'origin' | 'destination' | 'flight_type' | 'cabin' | 'passengers' | 'total_baggages' | 'insurance';
export type Reservation = Omit<z.infer<typeof reservationSchema>, Unchecked> & Record<Unchecked, unknown>;

export const airlineDatabaseSchema = z.object({
  flights: z.record(text, flightSchema),
  users: z.record(text, travellerSchema),
  reservations: z.record(text, reservationSchema),
});
export type AirlineDatabase = z.infer<typeof airlineDatabaseSchema>;
