import { groupBy } from '../core/group-by.ts';
import { placeOf } from '../store/run.ts';
import type { Part } from './versions.ts';

/** Each run by itself, except that the rounds which one entrant played in an experiment go together. */
export function byEntrant(parts: Part[]): Part[][] {
  const entrantOf = ({ run }: Part): string => {
    const place = placeOf(run);
    return place ? `${place.id} ${place.entrant} ${run.origin?.batch}` : run.id;
  };
  return [...groupBy(parts, entrantOf).values()];
}
