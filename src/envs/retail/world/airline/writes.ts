import { asList, asNumber, itemOf, lengthOf, printed, type Arguments } from '../desk/arguments.ts';
import { entryOf } from '../desk/open-record.ts';
import { refuse } from '../desk/tool-error.ts';
import type { Leg, Method, Payment, Reservation, Traveller } from './records.ts';
import type { Bookings } from './store.ts';

/** The tools that change records. Each makes all its checks, in upstream's order, before it changes anything. */

const NOW = '2024-05-15T15:00:00';
const BAG_PRICE = 50;
const INSURANCE_PRICE = 30;
const CERTIFICATE_IDS = [3221322, 3221323, 3221324].map((number) => `certificate_${number}`);

const total = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);
const fareOf = (legs: Leg[]): number => total(legs.map(({ price }) => price));

/** A leg as the agent wrote it, with what the airline knows of it. */
const legOf = (wanted: unknown, { price, origin, destination }: Omit<Leg, 'flight_number' | 'date'>): Leg =>
  ({ ...(wanted as object), price, origin, destination }) as Leg;

function quote({ original }: Bookings, wanted: unknown, cabin: unknown, passengers: unknown): Leg {
  const number = itemOf(wanted, 'flight_number');
  const name = `flight ${printed(number)}`;
  const flight = entryOf(original.flights, number) ?? refuse(`${name} not found`);
  const date = itemOf(wanted, 'date');
  const departure = entryOf(flight.dates, date) ?? refuse(`${name} not found on date ${printed(date)}`);
  if (departure.status !== 'available') refuse(`${name} not available on date ${printed(date)}`);
  if (Number(itemOf(departure.available_seats, cabin)) < lengthOf(passengers))
    refuse(`not enough seats on ${name}`);
  return legOf(wanted, { ...flight, price: Number(itemOf(departure.prices, cabin)) });
}

function checkPayment({ payment_methods }: Traveller, payment: unknown): Method {
  const [id, amount] = [itemOf(payment, 'payment_id'), itemOf(payment, 'amount')];
  const method = entryOf(payment_methods, id) ?? refuse(`payment method ${printed(id)} not found`);
  if (method.amount !== undefined && method.amount < asNumber(amount, '<'))
    refuse(`not enough balance in payment method ${method.id}`);
  return method;
}

export function book(store: Bookings, args: Arguments): Reservation {
  const { origin, destination, flight_type, cabin, passengers, total_baggages, insurance } = args;
  const user = store.user(args.user_id);
  const flights = asList(args.flights).map((wanted) => quote(store, wanted, cabin, passengers));
  const each = fareOf(flights) + (insurance === 'yes' ? INSURANCE_PRICE : 0);
  const nonfree_baggages = asNumber(args.nonfree_baggages, '+=');
  const price = each * lengthOf(passengers) + BAG_PRICE * nonfree_baggages;
  const payments = structuredClone(asList(args.payment_methods)) as Payment[];
  const methods = payments.map((payment) => checkPayment(user, payment));
  const paid = total(payments.map(({ amount }) => asNumber(amount, '+')));
  if (paid !== price) refuse(`payment amount does not add up, total price is ${price}, but paid ${paid}`);

  for (const [at, method] of methods.entries()) {
    if (!user.payment_methods[method.id]) refuse(`'${method.id}'`);
    // A certificate is used up whole, whatever part of it was needed.
    if (method.source === 'certificate') Reflect.deleteProperty(user.payment_methods, method.id);
    else if (method.amount !== undefined) method.amount -= payments[at]?.amount ?? 0;
  }
  const reservation: Reservation = {
    reservation_id: store.nextId(),
    user_id: String(args.user_id),
    origin,
    destination,
    flight_type,
    cabin,
    flights,
    passengers,
    payment_history: payments,
    created_at: NOW,
    total_baggages,
    nonfree_baggages,
    insurance,
  };
  store.reservations.set(reservation.reservation_id, reservation);
  user.reservations.push(reservation.reservation_id);
  return reservation;
}

/** Upstream reverses every entry of the payment history, and gives nothing back to a gift card. */
export function cancel(store: Bookings, { reservation_id }: Arguments): Reservation {
  const reservation = store.reservation(reservation_id);
  const { payment_history: history } = reservation;
  history.push(...history.map(({ payment_id, amount }) => ({ payment_id, amount: 0 - amount })));
  return Object.assign(reservation, { status: 'cancelled' });
}

/** Takes the price of a change, which is a refund if it is below 0. */
function charge(store: Bookings, reservation: Reservation, id: unknown, amount: number): void {
  const { payment_methods } = store.user(reservation.user_id);
  const method = entryOf(payment_methods, id) ?? refuse('payment method not found');
  if (method.source === 'certificate') refuse('certificate cannot be used to update reservation');
  if (method.amount !== undefined) {
    if (method.amount < amount) refuse('gift card balance is not enough');
    method.amount -= amount;
  }
  if (amount !== 0) reservation.payment_history.push({ payment_id: method.id, amount });
}

/** The new cabin decides the price, but upstream leaves the old one in the record. Scores depend on that. */
export function changeFlights(store: Bookings, args: Arguments): Reservation {
  const reservation = store.reservation(args.reservation_id);
  const flights = asList(args.flights).map((wanted) => {
    const kept = reservation.flights.find(
      ({ flight_number, date }) =>
        flight_number === itemOf(wanted, 'flight_number') &&
        date === itemOf(wanted, 'date') &&
        args.cabin === reservation.cabin,
    );
    return kept ? legOf(wanted, kept) : quote(store, wanted, args.cabin, reservation.passengers);
  });
  const extra = (fareOf(flights) - fareOf(reservation.flights)) * lengthOf(reservation.passengers);
  charge(store, reservation, args.payment_id, extra);
  return Object.assign(reservation, { flights });
}

export function changeBags(store: Bookings, args: Arguments): Reservation {
  const reservation = store.reservation(args.reservation_id);
  const nonfree_baggages = asNumber(args.nonfree_baggages, '-');
  const added = Math.max(0, nonfree_baggages - reservation.nonfree_baggages);
  charge(store, reservation, args.payment_id, BAG_PRICE * added);
  return Object.assign(reservation, { total_baggages: args.total_baggages, nonfree_baggages });
}

export function changePassengers(store: Bookings, { reservation_id, passengers }: Arguments): Reservation {
  const reservation = store.reservation(reservation_id);
  if (lengthOf(passengers) !== lengthOf(reservation.passengers))
    refuse('number of passengers does not match');
  return Object.assign(reservation, { passengers });
}

export function sendCertificate(store: Bookings, { user_id, amount }: Arguments): string {
  const { payment_methods } = store.user(user_id);
  const id =
    CERTIFICATE_IDS.find((free) => !payment_methods[free]) ?? refuse('no more certificates can be sent');
  // Upstream stores the amount unchecked.
  payment_methods[id] = { source: 'certificate', amount: amount as number, id };
  return `Certificate ${id} added to user ${printed(user_id)} with amount ${printed(amount)}.`;
}
