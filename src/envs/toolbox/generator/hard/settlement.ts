import { sum } from '../../../../core/statistics.ts';
import { times } from '../../../../lib/times.ts';
import type { ToolboxTask } from '../../task.ts';
import { cite, dateOf, weekOf, WEEKS, type Fact, type Load, type Premium, type Season } from './season.ts';

/** Amounts by account and week, in thousandths of a crown. */
type Ledger = Map<string, number>;

const keyOf = ({ owner, day }: Load): string => `${owner.account}, ${dateOf(7 * weekOf(day))}`;
const add = (ledger: Ledger, key: string, amount: number): Ledger =>
  ledger.set(key, (ledger.get(key) ?? 0) + amount);
const earns = ({ owner, crop, day, isKept }: Load, premium: Premium): boolean =>
  isKept && owner === premium.grower && crop === premium.crop && day >= premium.from;

function allot({ loads }: Season, premium: Premium): Ledger {
  const ledger: Ledger = new Map();
  let left = premium.kg;
  for (const load of loads) {
    if (left === 0 || !earns(load, premium)) continue;
    const kg = Math.min(left, load.gross - load.tare);
    left -= kg;
    add(ledger, keyOf(load), kg * premium.amount);
  }
  return ledger;
}

/** What overlooking a fact does to the amounts, apart from moving the limit of a premium. */
function errorOf(season: Season, { load, instead }: Fact): Ledger {
  const worth = (one: Load, price = season.priceOf(one).settled): number => {
    if (!one.isKept) return 0;
    const extras = season.premiums.filter(
      (premium) => premium.counts && premium.kg === Infinity && earns(one, premium),
    );
    return (one.gross - one.tare) * (price + sum(extras.map(({ amount }) => amount)));
  };
  const taken = { ...load, ...instead };
  const ledger = add(new Map(), keyOf(load), -worth(load));
  return weekOf(taken.day) < WEEKS
    ? add(ledger, keyOf(taken), (instead.copies ?? 1) * worth(taken, instead.price))
    : ledger;
}

/** What each grower is owed for each week, and the facts that bear on each amount. */
export function settle(season: Season): { rows: string[][]; misses: ToolboxTask['misses'] } {
  const owed: Ledger = new Map(
    season.growers.flatMap(({ account }) =>
      times(WEEKS, (week) => [`${account}, ${dateOf(7 * week)}`, 0] as const),
    ),
  );
  for (const load of season.loads)
    if (load.isKept) add(owed, keyOf(load), (load.gross - load.tare) * season.priceOf(load).settled);

  const errors = season.facts.map((fact): [string, Ledger] => [fact.tell(), errorOf(season, fact)]);
  for (const premium of season.premiums) {
    const { counts, entry } = premium;
    const shares = allot(season, premium);
    if (counts) for (const [key, amount] of shares) add(owed, key, amount);
    const error = new Map([...shares].map(([key, amount]) => [key, counts ? -amount : amount]));
    errors.push([`the premium in ${cite(entry)} was agreed ${counts ? 'with' : 'without'} authority`, error]);
  }

  const misses = errors.flatMap(([overlooked, ledger]) =>
    [...ledger].flatMap(([key, error]) =>
      error === 0 ? [] : { key, value: Math.round((owed.get(key) ?? 0) + error) / 1000, overlooked },
    ),
  );
  const rows = [...owed].map(([key, amount]) => [...key.split(', '), (amount / 1000).toFixed(2)]);
  return { rows, misses };
}
