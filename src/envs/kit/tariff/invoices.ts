import { groupBy } from '../../../core/group-by.ts';
import type { Random } from '../../../core/random.ts';
import { sum } from '../../../core/statistics.ts';
import type { Shipment } from './shipments.ts';

/** The fewest and the most parcels on an invoice, by level. */
const SIZES: Record<number, [number, number]> = { 4: [1, 4], 5: [3, 7], 6: [7, 15] };

/** Each invoice is the indexes of some of one customer's shipments, which follow one another. */
export function drawInvoices(shipments: Shipment[], level: number, random: Random): number[][] {
  const invoices: number[][] = [];
  for (const left of groupBy([...shipments.keys()], (index) => shipments[index]?.customer).values())
    while (left.length > 0) invoices.push(left.splice(0, random.int(...(SIZES[level] ?? [1, 1]))));
  return invoices;
}

export const totalsOf = (invoices: number[][], charges: number[]): number[] =>
  invoices.map((indexes) => sum(indexes.map((index) => charges[index] ?? 0)));
