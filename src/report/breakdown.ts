import { groupBy } from '../core/group-by.ts';
import { progressOf } from '../core/metrics.ts';
import { comparePaired, type Paired } from '../core/paired.ts';
import { mapEach, type Work } from '../lib/slices.ts';
import { scoresByTask, type Played } from './compare.ts';
import type { Entrant } from './entrants.ts';
import { byArea } from './standing.ts';
import { pairable } from './versions.ts';

export interface Breakdown {
  names: [string, string];
  rows: (Paired & { name: string })[];
}

/** One entrant against another, on the tasks that both played: all together, by area and by pack. */
export function* breakDown(first: Entrant, second: Entrant): Work<Breakdown> {
  const [own = [], other = []] = pairable([first.played, second.played]).sides;
  const parts = [byArea(own, ({ result }) => result.env), [...groupBy(own, ({ result }) => result.pack)]];
  const isGraded = own.some(({ result }) => result.metrics?.progress);
  const wanted: [string, Played[], typeof progressOf?][] = [['All tasks', own]];
  if (isGraded) wanted.push(['All tasks, by progress', own, progressOf]);
  wanted.push(...parts.filter(({ length }) => length > 1).flat());
  const rows = yield* mapEach(wanted, ([name, some, measure]) => {
    const paired = comparePaired(scoresByTask(some, measure), scoresByTask(other, measure));
    return paired ? [{ name, ...paired }] : [];
  });
  return { names: [first.name, second.name], rows: rows.flat() };
}
