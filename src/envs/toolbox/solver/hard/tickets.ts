import { BLOCK_KG } from '../../../../../fixtures/toolbox/payout.ts';
import { groupBy } from '../../../../core/group-by.ts';
import { dateAfter } from './calendar.ts';
import { linesLike, type Handles } from './lines.ts';

export interface Load {
  tickets: string[];
  day: string;
  time: string;
  plate: string;
  crop: string;
  gross: number;
  tare: number;
}

/** How far a lorry's empty weight may lie from its usual one, in kilograms. */
const USUAL_SPREAD = 100;
/** No lorry is back with a new load in fewer minutes. */
const SHORTEST_TRIP = 30;

const nearest = <T>(items: T[], distance: (item: T) => number): T =>
  items.reduce((best, item) => (distance(item) < distance(best) ? item : best));

const minuteOf = ({ time }: Load): number => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));

/** Keeps the first of a lorry's records of one load, under the numbers of them all. */
function merge(rows: Load[], repeats: (first: Load, later: Load) => boolean): Load[] {
  const loads: Load[] = [];
  for (const row of rows) {
    const first = loads.find((load) => load.plate === row.plate && repeats(load, row));
    if (first) first.tickets.push(...row.tickets);
    else loads.push(row);
  }
  return loads;
}

/** The loads that really came in, in order, from the exports and the paper slips. */
export function loadsIn(text: string, slips: Record<string, string>[], handles: Handles): Load[] {
  const exported = linesLike(text, /^([NS]\d+),([\d-]+),([\d:]+),\w*,(\w+),(\w*),(\d+),(\d+)$/gm);
  const known = new Set(exported.map(([ticket]) => ticket));
  const found = slips
    .filter(({ ticket }) => handles('missing') && !known.has(ticket))
    .map(({ ticket, day, plate, crop, gross, tare }) => [ticket, day, '', plate, crop, gross, tare]);
  const printed = [...exported, ...found]
    .sort()
    .map(([ticket = '', day = '', time = '', plate = '', crop = '', gross, tare]): Load => ({
      ...{ tickets: [ticket], day, time, plate, crop },
      ...{ gross: Number(gross), tare: Number(tare) },
    }));
  const usual = new Map(
    [...groupBy(printed, ({ plate }) => plate)].map(([plate, own]) => [
      plate,
      own.map(({ tare }) => tare).sort((a, b) => a - b)[own.length >> 1] ?? 0,
    ]),
  );
  const misfit = (plate: string, tare: number): number => Math.abs(tare - (usual.get(plate) ?? 0));
  const bridgeOf = ({ tickets }: Load): string => tickets.join().charAt(0);

  const weighed = [...groupBy(printed, bridgeOf).values()].flatMap((rows) => {
    const tests = rows
      .filter(({ plate }) => plate === 'TEST')
      .map(({ gross, tare }) =>
        handles('zero') ? { zero: tare, block: gross - tare } : { zero: 0, block: gross },
      );
    let days = -1;
    return rows.flatMap((row) => {
      if (row.plate === 'TEST') days++;
      if (row.plate === 'TEST') return [];
      // A bridge may go wrong, or be mended, between one morning's test and the next.
      const readings = tests.slice(days, days + (handles('mid-day') ? 2 : 1)).map(({ zero, block }) => ({
        gross: ((row.gross - zero) * BLOCK_KG) / block,
        tare: ((row.tare - zero) * BLOCK_KG) / block,
      }));
      const weights = nearest(readings, ({ tare }) => misfit(row.plate, tare));
      const isMisread = handles('misread') && misfit(row.plate, weights.tare) > USUAL_SPREAD;
      const plate = isMisread ? nearest([...usual.keys()], (one) => misfit(one, weights.tare)) : row.plate;
      return {
        ...row,
        ...weights,
        plate,
        day: handles('clock') ? dateAfter(rows[0]?.day ?? '', days) : row.day,
      };
    });
  });

  weighed.sort((a, b) => (a.day + a.time).localeCompare(b.day + b.time));
  const sent = merge(
    weighed,
    (a, b) => handles('resent') && a.time === b.time && a.gross === b.gross && a.tare === b.tare,
  );
  return merge(
    sent,
    (a, b) => handles('reweighed') && a.day === b.day && minuteOf(b) - minuteOf(a) < SHORTEST_TRIP,
  );
}
