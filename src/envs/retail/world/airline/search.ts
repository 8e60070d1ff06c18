import { printed, type Arguments } from '../desk/arguments.ts';
import { entryOf } from '../desk/open-record.ts';
import type { Flight } from './records.ts';
import type { Bookings } from './store.ts';

/** A flight as a search shows it, if it can be booked on that date. */
function offerOf({ dates, ...flight }: Flight, date: unknown): object | undefined {
  const departure = entryOf(dates, date);
  return departure?.status === 'available' ? { ...flight, ...departure } : undefined;
}

export function searchDirect({ original }: Bookings, { origin, destination, date }: Arguments): object[] {
  return Object.values(original.flights)
    .filter((flight) => flight.origin === origin && flight.destination === destination)
    .flatMap((flight) => offerOf(flight, date) ?? []);
}

/** Upstream takes every date to be in May 2024, and writes no zero before a day. */
const dayAfter = (date: unknown): string => `2024-05-${Number(printed(date).slice(-2)) + 1}`;

/** Times are compared as text, as upstream does, so a connection on the next day must also be later by the clock. */
export function searchOneStop({ original }: Bookings, { origin, destination, date }: Arguments): object[][] {
  const flights = Object.values(original.flights);
  const arriving = flights.filter((flight) => flight.destination === destination);
  return flights
    .filter((first) => first.origin === origin)
    .flatMap((first) => {
      const lands = first.scheduled_arrival_time_est;
      const onward = lands.includes('+1') ? dayAfter(date) : date;
      return arriving
        .filter(
          (second) => second.origin === first.destination && lands <= second.scheduled_departure_time_est,
        )
        .flatMap((second) => {
          // Upstream shows the second flight's seats and prices of the first date, even if it leaves a day later.
          const [out, on] = [offerOf(first, date), offerOf(second, onward) && offerOf(second, date)];
          return out && on
            ? [
                [
                  { ...out, date },
                  { ...on, date: onward },
                ],
              ]
            : [];
        });
    });
}
