import type { Call } from '../../../../core/tool.ts';
import { calculator } from '../desk/calculate.ts';
import {
  operationIn,
  perform,
  TRANSFER_TO_HUMAN,
  type Operation,
  type ToolResult,
} from '../desk/operation.ts';
import { printWithIntegers } from '../desk/print.ts';
import { searchDirect, searchOneStop } from './search.ts';
import type { Bookings } from './store.ts';
import { book, cancel, changeBags, changeFlights, changePassengers, sendCertificate } from './writes.ts';

const AIRPORTS = {
  SFO: 'San Francisco',
  JFK: 'New York',
  LAX: 'Los Angeles',
  ORD: 'Chicago',
  DFW: 'Dallas',
  DEN: 'Denver',
  SEA: 'Seattle',
  ATL: 'Atlanta',
  MIA: 'Miami',
  BOS: 'Boston',
  PHX: 'Phoenix',
  IAH: 'Houston',
  LAS: 'Las Vegas',
  MCO: 'Orlando',
  EWR: 'Newark',
  CLT: 'Charlotte',
  MSP: 'Minneapolis',
  DTW: 'Detroit',
  PHL: 'Philadelphia',
  LGA: 'LaGuardia',
};

const JOURNEY = ['origin', 'destination', 'date'];
const BAGS = ['total_baggages', 'nonfree_baggages'];

export const OPERATIONS: Record<string, Operation<Bookings>> = {
  get_user_details: {
    label: 'Customer',
    description:
      "Get a customer's profile: membership, payment methods, saved passengers and reservation ids.",
    parameters: ['user_id'],
    run: (store, { user_id }) => store.user(user_id),
  },
  get_reservation_details: {
    label: 'Reservation',
    description: "Get a reservation's flights, cabin, passengers, bags, insurance and payments.",
    parameters: ['reservation_id'],
    // Upstream's error names the wrong thing.
    run: (store, { reservation_id }) => store.reservation(reservation_id, 'user not found'),
  },
  list_all_airports: {
    label: 'Airports',
    description: 'List the code and the city of every airport that the airline serves.',
    parameters: [],
    run: () => AIRPORTS,
  },
  search_direct_flight: {
    label: 'Direct flights',
    description:
      'Find the flights with no stop that can be booked on a date, with their free seats and prices.',
    parameters: JOURNEY,
    run: searchDirect,
  },
  search_onestop_flight: {
    label: 'One-stop flights',
    description: 'Find the pairs of flights that connect two airports with one stop, starting on a date.',
    parameters: JOURNEY,
    run: searchOneStop,
  },
  calculate: calculator('invalid characters in expression'),
  think: {
    label: 'Think',
    description:
      'Note down your reasoning when a matter is involved. It looks nothing up and changes nothing.',
    parameters: ['thought'],
    run: () => '',
  },
  book_reservation: {
    label: 'Book',
    description: 'Make a new reservation and take the payment for it.',
    parameters: [
      'user_id',
      'origin',
      'destination',
      'flight_type',
      'cabin',
      'flights',
      'passengers',
      'payment_methods',
      ...BAGS,
      'insurance',
    ],
    writes: true,
    run: book,
  },
  cancel_reservation: {
    label: 'Cancel',
    description: 'Cancel all of a reservation.',
    parameters: ['reservation_id'],
    writes: true,
    run: cancel,
  },
  update_reservation_flights: {
    label: 'Change flights',
    description:
      "Change a reservation's flights or cabin. List every flight that it should have afterwards, also those that stay.",
    parameters: ['reservation_id', 'cabin', 'flights', 'payment_id'],
    writes: true,
    run: changeFlights,
  },
  update_reservation_passengers: {
    label: 'Change passengers',
    description: "Replace the list of a reservation's passengers.",
    parameters: ['reservation_id', 'passengers'],
    writes: true,
    run: changePassengers,
  },
  update_reservation_baggages: {
    label: 'Change bags',
    description: 'Set how many bags a reservation has.',
    parameters: ['reservation_id', ...BAGS, 'payment_id'],
    writes: true,
    run: changeBags,
  },
  send_certificate: {
    label: 'Send certificate',
    description: "Add a travel certificate to a customer's payment methods. It cannot be taken back.",
    parameters: ['user_id', 'amount'],
    writes: true,
    run: sendCertificate,
  },
  transfer_to_human_agents: TRANSFER_TO_HUMAN,
};

export function runCall(store: Bookings, { tool, args }: Call): ToolResult {
  const operation = operationIn(OPERATIONS, tool);
  if (!operation) return { text: `Unknown action ${tool}`, failed: true };
  const owner = tool.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  return perform(operation, store, args, { name: `${owner}.invoke`, print: printWithIntegers });
}
