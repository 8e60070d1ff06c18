import { isRecord } from '../../../../core/json.ts';
import { addressLine, fieldsFrom, money, type Fields } from '../../grader/fields.ts';
import { printed } from '../desk/arguments.ts';
import type { Reservation, Traveller } from './records.ts';

/** The airline's records in words. A field may hold anything that an agent gave. */

const price = (amount: unknown): string => (typeof amount === 'number' ? money(amount) : printed(amount));
const spaced = (name: unknown): string => printed(name).replaceAll('_', ' ');

const personLine = (person: unknown): string =>
  isRecord(person)
    ? `${printed(person.first_name)} ${printed(person.last_name)}, born ${printed(person.dob)}`
    : printed(person);

const numbered = (label: string, values: string[]): [string, string][] =>
  values.map((value, at) => [`${label} ${at + 1}`, value]);

export function reservationFields(reservation: Reservation): Fields {
  const { origin, destination, flights, passengers, payment_history } = reservation;
  const legs = flights.map(
    (leg) => `${leg.flight_number} on ${leg.date}, ${leg.origin} to ${leg.destination}, ${price(leg.price)}`,
  );
  const payments = payment_history.map(({ payment_id, amount }) =>
    amount < 0 ? `${price(-amount)} refunded to ${payment_id}` : `${price(amount)} from ${payment_id}`,
  );
  return fieldsFrom([
    ['Trip', `${printed(origin)} to ${printed(destination)}, ${spaced(reservation.flight_type)}`],
    ['Status', reservation.status ?? 'booked'],
    ['Customer', reservation.user_id],
    ['Cabin', spaced(reservation.cabin)],
    ...numbered('Flight', legs),
    ...numbered('Passenger', [passengers].flat().map(personLine)),
    [
      'Baggage',
      `${JSON.stringify(reservation.total_baggages)} in all, ${reservation.nonfree_baggages} paid for`,
    ],
    ['Insurance', printed(reservation.insurance)],
    ['Booked', reservation.created_at.replace('T', ' ')],
    ...numbered('Payment', payments),
  ]);
}

export function travellerFields(user: Traveller): Fields {
  // A certificate goes when it is spent, so a method is labelled by its id and not by its place.
  const methods = Object.values(user.payment_methods).map(
    ({ id, brand, last_four, amount }): [string, string] => [
      id,
      amount === undefined ? `${brand} ${last_four}` : price(amount),
    ],
  );
  return fieldsFrom([
    ['Membership', user.membership],
    ['Born', user.dob],
    ['Email', user.email],
    ['Address', addressLine(user.address)],
    ...numbered('Saved passenger', user.saved_passengers.map(personLine)),
    ...methods,
    ['List of reservations', user.reservations.join(', ')],
  ]);
}
