import { Random } from '../core/random.ts';
import { findManifest } from '../envs/registry.ts';
import { HARD_PACKS, HARD_SHARE } from './catalogue.ts';
import { loadPack } from './load.ts';
import type { SampledTask } from './quick.ts';
import { interleave, limitTasks } from './select.ts';

async function sample(id: string, env: string, seed: number): Promise<SampledTask[]> {
  const { load, instant } = findManifest(env);
  const [environment, { tasks }] = await Promise.all([load(), loadPack({ id }, seed)]);
  return limitTasks(new Random('hard', env, seed).shuffle(tasks), HARD_SHARE)
    .sort((a, b) => (a.level ?? 0) - (b.level ?? 0))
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
