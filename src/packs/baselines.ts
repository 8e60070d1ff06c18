import type { PackInfo } from '../core/pack.ts';
import measured from './baselines.json' with { type: 'json' };
import { isMixed, lookUpPack } from './catalogue.ts';

export type Baselines = NonNullable<PackInfo['baselines']>;

/** Written by `npm run baselines`. A mixed pack also has an entry for each environment, as `quick/<env>`. */
const MEASURED: Record<string, Baselines> = measured;

/** What doing nothing, random moves and the trick score on a pack, or on one environment's part of a mixed pack. */
export function baselinesOf(pack: string, env?: string): Baselines | undefined {
  const key = isMixed(pack) && env ? `${pack}/${env}` : pack;
  return Object.hasOwn(MEASURED, key) ? MEASURED[key] : lookUpPack(pack)?.baselines;
}
