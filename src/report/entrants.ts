import { groupBy } from '../core/group-by.ts';
import { placeOf, type Run } from '../store/run.ts';
import { agentNames, nameOf } from './agent-name.ts';
import { taskKey, type Played } from './compare.ts';
import type { Part } from './versions.ts';

/** Each run by itself, except that the rounds which one entrant played in an experiment go together. */
export function byEntrant(parts: Part[]): Part[][] {
  const entrantOf = ({ run }: Part): string => {
    const place = placeOf(run);
    return place ? `${place.id} ${place.entrant} ${run.origin?.batch}` : run.id;
  };
  return [...groupBy(parts, entrantOf).values()];
}

/**
 * The episodes of some runs, each once. Where several runs scored one, the run with the most scores counts, and of
 * those the first that is given. So playing only the failures again never replaces a result.
 */
export function playedOnce(parts: Part[]): Played[] {
  const scoredIn = ({ played }: Part): number => played.filter(({ result }) => result.score !== null).length;
  const all = parts.toSorted((a, b) => scoredIn(b) - scoredIn(a)).flatMap(({ played }) => played);
  if (parts.length < 2) return all;
  const plays = groupBy(all, ({ run, result }) => `${taskKey(run, result)} ${result.trial}`);
  return [...plays.values()].map(
    (same) => same.find(({ result }) => result.score !== null) ?? (same[0] as Played),
  );
}

/** Whoever has a row in a table, or a side in a comparison. */
export interface Entrant {
  name: string;
  /** The first of its runs, which stands for their set-up. */
  run: Run;
  runs: Run[];
  played: Played[];
}

/** An entrant for each group of runs. A name that the user gave stands alone, as long as that is distinct. */
export function entrantsOf(groups: Part[][]): Entrant[] {
  const unnamed = groups
    .filter(({ length }) => length > 0)
    .map((parts) => ({
      run: (parts[0] as Part).run,
      runs: [...new Set(parts.map(({ run }) => run))],
      played: playedOnce(parts),
    }));
  const names = agentNames(
    unnamed.map(({ run }) => run),
    unnamed.flatMap(({ run, played }) => (played.length > 0 ? run : [])),
    (run) => run.config.name ?? nameOf(run),
  );
  return unnamed.map((entrant, index) => ({ ...entrant, name: names[index] ?? '' }));
}
