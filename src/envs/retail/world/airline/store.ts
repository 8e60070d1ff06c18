import { openRecord } from '../desk/open-record.ts';
import { refuse } from '../desk/tool-error.ts';
import type { AirlineDatabase, Reservation, Traveller } from './records.ts';

/** One episode's database. No tool changes a flight, not even its free seats. */
export class Bookings {
  /** The records that have been opened or made, by id, in that order. */
  readonly users = new Map<string, Traveller>();
  readonly reservations = new Map<string, Reservation>();

  constructor(readonly original: AirlineDatabase) {}

  user(id: unknown): Traveller {
    return openRecord(this.users, this.original.users, id) ?? refuse('user not found');
  }

  reservation(id: unknown, complaint = 'reservation not found'): Reservation {
    return openRecord(this.reservations, this.original.reservations, id) ?? refuse(complaint);
  }

  /** Upstream has three ids for new reservations. A fourth booking replaces the third. */
  nextId(): string {
    const isFree = (id: string): boolean => !this.reservations.has(id) && !(id in this.original.reservations);
    return ['HATHAT', 'HATHAU'].find(isFree) ?? 'HATHAV';
  }
}
