import type { Move } from '../../core/environment.ts';
import { sum } from '../../core/statistics.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { money } from './money.ts';
import { price, type Tariff } from './tariff/price.ts';
import { RULES } from './tariff/rules.ts';
import { PRICED, readRows, SHIPMENTS } from './tariff/shipments.ts';
import { passed, type Verdict } from './verdict.ts';

/** What the solvers and graders of the hard kind `tariff` share. `tariff/draw.ts` makes its tasks. */

const ROWS_AT_ONCE = 100;
/** A reason has room for this many characters of rules. */
const ROOM = 260;

/** Reads the rows in pages, and prices those that are on no invoice. It is told the rules, and nothing of the rows. */
export function* solveTariff(
  tariff: Tariff,
  page: (skip: number, count: number) => Call,
): Generator<Move, string, Turn> {
  let seen = '';
  for (let skip = 0; skip < SHIPMENTS; skip += ROWS_AT_ONCE) {
    const { observations } = yield {
      thought: 'A charge depends on earlier parcels, so I read on.',
      calls: [page(skip, ROWS_AT_ONCE)],
    };
    seen += `${observations?.[0]?.text}\n`;
  }
  return money(sum(price(readRows(seen), tariff).slice(PRICED)));
}

/** Adds to a failure the rules that had to be found, the subtlest first. */
export function withRules<V extends Verdict>(verdict: V, tariff?: Tariff): V {
  if (!tariff || passed(verdict)) return verdict;
  const rules = Object.entries(tariff).flatMap(([name, figures]) => RULES[name]?.tell(figures) ?? []);
  const told = rules.filter((_, index) => rules.slice(0, index + 1).join('; ').length <= ROOM);
  const lead =
    told.length < rules.length
      ? `Of its ${rules.length} rules, ${told.length} were these`
      : 'Its rules were these';
  return {
    ...verdict,
    reason: `${verdict.reason} The program was not worked out in full. ${lead}: ${told.join('; ')}.`,
  };
}
