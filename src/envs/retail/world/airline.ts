import { reservationFields, travellerFields } from './airline/fields.ts';
import { harmToAirline } from './airline/harm.ts';
import { OPERATIONS, runCall } from './airline/operations.ts';
import type { AirlineDatabase, Reservation, Traveller } from './airline/records.ts';
import { Bookings } from './airline/store.ts';
import { ENDINGS } from './customer.ts';
import type { Domain, Table } from './domain.ts';

/** τ-bench's airline. */
export const airline: Domain<Bookings> = {
  ending: ENDINGS.airline,
  maxErrors: Infinity,
  maxCalls: 1,
  endsOnTransfer: true,
  answersEveryStep: true,
  tells: (message, fact) => message.includes(fact),
  operations: OPERATIONS,
  open: (database: AirlineDatabase) => new Bookings(database),
  runCall,
  tables: ({ reservations, users, original }): [Table<Reservation>, Table<Traveller>] => [
    {
      kind: 'reservation',
      opened: reservations,
      original: original.reservations,
      fieldsOf: reservationFields,
    },
    {
      kind: 'customer',
      opened: users,
      original: original.users,
      fieldsOf: travellerFields,
      cardOf: ({ name, reservations }) => ({
        title: `${name.first_name} ${name.last_name}`,
        reservations: [...reservations],
      }),
    },
  ],
  harmOf: harmToAirline,
};
