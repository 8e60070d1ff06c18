import type { Random } from '../../core/random.ts';
import { sum } from '../../core/statistics.ts';

/** Tenders for lots, of which the cheapest set that covers every lot must be found. */

/** All of its lots, which count from 1, at one price. */
export interface Tender {
  lots: number[];
  price: number;
}

export interface Award {
  price: number;
  /** The indexes of the tenders that are taken. */
  taken: number[];
  /** How many part-made choices the search had to try. */
  tried: number;
}

const SIZES: Record<number, [lots: number, tenders: number]> = { 4: [16, 32], 5: [22, 48], 6: [28, 64] };

const maskOf = (lots: number[]): number => sum(lots.map((lot) => 2 ** (lot - 1)));

/** Takes the lot with the fewest tenders first, and drops a choice that cannot win even at each open lot's best rate. */
export function award(tenders: Tender[]): Award {
  const masks = tenders.map(({ lots }) => maskOf(lots));
  const rate = (index: number): number => (tenders[index]?.price ?? 0) / (tenders[index]?.lots.length ?? 1);
  const lots = [...new Set(tenders.flatMap((tender) => tender.lots))]
    .map((lot) => ({
      mask: maskOf([lot]),
      offers: [...tenders.keys()]
        .filter((index) => tenders[index]?.lots.includes(lot))
        .sort((a, b) => rate(a) - rate(b)),
    }))
    .sort((a, b) => a.offers.length - b.offers.length);
  const best: Award = { price: Infinity, taken: [], tried: 0 };

  function search(covered: number, price: number, taken: number[]): void {
    const open = lots.filter(({ mask }) => !(covered & mask));
    if (price + sum(open.map(({ offers }) => rate(offers[0] ?? 0))) >= best.price) return;
    best.tried++;
    if (!open[0]) return void Object.assign(best, { price, taken });
    for (const index of open[0].offers)
      search(covered | (masks[index] ?? 0), price + (tenders[index]?.price ?? 0), [...taken, index]);
  }
  search(0, 0, []);
  return best;
}

/** What it costs to take, each time, the tender that is cheapest for each lot that it adds. */
export function greedyPrice(tenders: Tender[], covered: number[] = []): number {
  const rate = ({ lots, price }: Tender): number =>
    price / lots.filter((lot) => !covered.includes(lot)).length;
  const next = tenders.reduce((best, tender) => (rate(tender) < rate(best) ? tender : best));
  return rate(next) === Infinity ? 0 : next.price + greedyPrice(tenders, [...covered, ...next.lots]);
}

export function drawTenders(random: Random, level: number): { lots: number; tenders: Tender[]; best: Award } {
  const [lots = 0, count = 0] = SIZES[level] ?? [];
  const all = Array.from({ length: lots }, (_, index) => index + 1);
  for (;;) {
    const tenders = Array.from({ length: count }, (): Tender => {
      const own = random.sample(all, random.int(2, 5)).sort((a, b) => a - b);
      return { lots: own, price: random.int(88 * own.length, 112 * own.length) };
    });
    if (new Set(tenders.flatMap((tender) => tender.lots)).size < lots) continue;
    const best = award(tenders);
    if (best.price < greedyPrice(tenders)) return { lots, tenders, best };
  }
}
