import type { Result } from '../../core/episode.ts';
import { groupBy } from '../../core/group-by.ts';
import { MANIFESTS } from '../../envs/registry.ts';
import { baselinesOf, type Baselines } from '../../packs/baselines.ts';
import { isMixed, lookUpPack, QUICK } from '../../packs/catalogue.ts';
import { metricOf } from '../metric.ts';

/** A pack, or one environment of a mixed pack. */
export interface Column {
  id: string;
  title: string;
  metric: string;
  baselines?: Baselines;
}

export const columnOf = ({ pack, env }: Result): string => (isMixed(pack) ? `${pack}/${env}` : pack);

/** In the registry's order, with the built-in packs first. */
export function columnsOf(results: Result[]): Column[] {
  const onlyQuick = results.every(({ pack }) => pack === QUICK.id);
  const placeOf = ({ pack, env }: Result): number =>
    MANIFESTS.findIndex(({ id }) => id === env) + (lookUpPack(pack)?.builtIn ? 0 : 2 * MANIFESTS.length);
  return [...groupBy(results, columnOf)]
    .map(([id, own]) => ({ id, own, first: own[0] as Result }))
    .sort((a, b) => placeOf(a.first) - placeOf(b.first) || a.id.localeCompare(b.id))
    .map(({ id, own, first: { pack, env } }) => ({
      id,
      title: onlyQuick ? env : id,
      metric: metricOf(own),
      baselines: baselinesOf(pack, env),
    }));
}
