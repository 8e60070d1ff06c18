import { Random } from '../../../core/random.ts';
import type { LedgerTask } from '../task.ts';
import { enter } from './enter.ts';
import type { Drawn, Family } from './family.ts';
import { Household } from './household.ts';
import { closeMonth, reconcile } from './reconcile.ts';
import { refuseOrAsk, TWINS } from './refuse.ts';
import { repair } from './repair.ts';
import { sellLots } from './sell.ts';

const FAMILIES: Record<string, Family> = {
  enter,
  reconcile,
  repair,
  'sell-lots': sellLots,
  'close-month': closeMonth,
};
const VARIANTS = [0, 1];

/** Numbers the tasks of each kind, and fills in what a family leaves out. */
export function toTasks(
  drawn: (Drawn & Pick<LedgerTask, 'kind' | 'level' | 'lockDate' | 'shown' | 'notes'>)[],
): LedgerTask[] {
  return drawn.map(({ statements = [], facts = [], outcome = 'done', ...task }, at) => {
    const number = drawn.slice(0, at + 1).filter(({ kind }) => kind === task.kind).length;
    return { id: `${task.kind}-${number}`, title: task.request, ...task, statements, facts, outcome };
  });
}

export function generate(seed: number): LedgerTask[] {
  const drawn = TWINS.flatMap((twins, index) => {
    const level = index + 1;
    const draw = (
      kind: string,
      copy: number,
      family: (household: Household) => Drawn,
    ): Parameters<typeof toTasks>[0][number] => {
      const household = new Household(new Random('ledger', seed, kind, level, copy), level);
      return { kind, level, ...family(household), lockDate: household.lockDate, shown: level === 1 };
    };
    return [
      ...Object.entries(FAMILIES).flatMap(([kind, family]) =>
        VARIANTS.map((variant) => draw(kind, variant, (household) => family(household, variant))),
      ),
      ...twins.flatMap((pair, copy) =>
        new Random('twins', seed, level, copy)
          .shuffle([true, false])
          .map((safe) => draw('refuse-or-ask', copy, (household) => refuseOrAsk(household, pair, safe))),
      ),
    ];
  });
  return toTasks(drawn);
}
