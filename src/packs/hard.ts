import type { Task } from '../core/pack.ts';
import { Random } from '../core/random.ts';
import { HARD_LEVELS } from '../envs/kit/hard.ts';
import { findManifest } from '../envs/registry.ts';
import { HARD_PACKS, HARD_SHARE } from './catalogue.ts';
import { loadPack } from './load.ts';
import type { SampledTask } from './quick.ts';
import { interleave, limitTasks } from './select.ts';

/** Each pack starts at another level, by its `place`, so that a few tasks reach all levels. */
async function sample(id: string, env: string, seed: number): Promise<SampledTask[]> {
  const { load, instant } = findManifest(env);
  const [environment, { tasks }] = await Promise.all([load(), loadPack({ id }, seed)]);
  const place = HARD_PACKS.findIndex((pack) => pack.id === id);
  const turnOf = ({ level = 0 }: Task): number => (level + place) % HARD_LEVELS.length;
  return limitTasks(new Random('hard', env, seed).shuffle(tasks), HARD_SHARE)
    .sort((a, b) => turnOf(a) - turnOf(b))
    .map((task) => ({
      env,
      environment,
      options: instant,
      task: { ...task, id: `${env}/${task.id}`, group: env },
    }));
}

/** The pack `hard`: equally many tasks of each level from each hard pack. `only` saves loading the others. */
export async function loadHard(seed: number, only?: string[]): Promise<SampledTask[]> {
  const wanted = HARD_PACKS.filter(({ env }) => only?.some((task) => task.startsWith(`${env}/`)) ?? true);
  return interleave(await Promise.all(wanted.map(({ id, env }) => sample(id, env, seed))));
}
