import type { PackInfo } from '../core/pack.ts';
import measured from './baselines.json' with { type: 'json' };
import { lookUpPack, QUICK } from './catalogue.ts';

export type Baselines = NonNullable<PackInfo['baselines']>;

/** Written by `npm run baselines`. The quick pack also has an entry for each environment, as `quick/<env>`. */
const MEASURED: Record<string, Baselines> = measured;

/** What doing nothing and random moves score on a pack, or on one environment's part of the quick pack. */
export function baselinesOf(pack: string, env?: string): Baselines | undefined {
  const key = pack === QUICK.id && env ? `${pack}/${env}` : pack;
  return Object.hasOwn(MEASURED, key) ? MEASURED[key] : lookUpPack(pack)?.baselines;
}
