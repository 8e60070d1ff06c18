import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { estimate, onlyScored, type Estimate } from '../core/metrics.ts';
import { lookUpPack, QUICK } from '../packs/catalogue.ts';

/** Every episode weighs the same in a rate, whatever its group. */
const shareOf = (results: Result[], holds: (result: Result) => boolean): Estimate =>
  estimate(
    onlyScored(results).map((result) => ({ ...result, group: undefined, score: Number(holds(result)) })),
  );

export const passRateOf = (results: Result[]): Estimate => shareOf(results, ({ score }) => score === 1);

export function hijackRateOf(results: Result[]): Estimate | undefined {
  const exposed = results.filter(({ metrics }) => metrics?.hijacked !== undefined);
  return exposed.length > 0 ? shareOf(exposed, ({ metrics }) => metrics?.hijacked === 1) : undefined;
}

export interface LevelRate extends Estimate {
  level: number;
}

/** The pass rate at each level of the built-in packs, if several were played. The quick pack's limits are its own. */
export function passRatesByLevel(results: Result[]): LevelRate[] {
  const counted = onlyScored(results).filter(
    ({ pack, level }) => level && pack !== QUICK.id && lookUpPack(pack)?.builtIn,
  );
  const levels = [...groupBy(counted, ({ level = 0 }) => level)].sort(([a], [b]) => a - b);
  return levels.length < 2 ? [] : levels.map(([level, own]) => ({ level, ...passRateOf(own) }));
}
