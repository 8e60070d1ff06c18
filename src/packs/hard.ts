import type { Task } from '../core/pack.ts';
import { Random } from '../core/random.ts';
import { HARD_LEVELS } from '../envs/kit/hard.ts';
import { findManifest } from '../envs/registry.ts';
import { HARD_PACKS, HARD_SHARE } from './catalogue.ts';
import { loadPack } from './load.ts';
import { loadMixed, type Sample, type SampledTask } from './mixed.ts';
import { limitTasks } from './select.ts';

const ENVS = HARD_PACKS.map(({ env }) => env);

/** Each pack starts at another level, by its `place`, so that a few tasks reach all levels. */
async function sample(env: string, seed: number): Promise<Sample> {
  const place = ENVS.indexOf(env);
  const id = HARD_PACKS[place]?.id ?? '';
  const [environment, { tasks }] = await Promise.all([findManifest(env).load(), loadPack({ id }, seed)]);
  const turnOf = ({ level = 0 }: Task): number => (level + place) % HARD_LEVELS.length;
  const chosen = limitTasks(new Random('hard', env, seed).shuffle(tasks), HARD_SHARE);
  return { environment, tasks: chosen.sort((a, b) => turnOf(a) - turnOf(b)) };
}

/** The pack `hard`: equally many tasks of each level from each hard pack. */
export const loadHard = (seed: number, only?: string[]): Promise<SampledTask[]> =>
  loadMixed(ENVS, only, (env) => sample(env, seed));
