import { InputError } from '../core/errors.ts';
import { findManifest } from '../envs/registry.ts';
import { lookUpPack } from '../packs/catalogue.ts';
import { loadPack } from '../packs/load.ts';
import { limitTasks } from '../packs/select.ts';
import type { RunConfig } from '../store/run.ts';
import type { Job } from './job.ts';
import { checkOptions } from './options.ts';
import { warmWorker } from './worker-pool.ts';

/** Loads a run's packs and lists its episodes. Every task has its first trial before any has a second. */
export async function planRun(config: RunConfig): Promise<Job[]> {
  const { packs, seed, only, limit, trials, shard } = config;
  const twin = packs.find((pack, index) => packs.findIndex(({ id }) => id === pack.id) < index);
  if (twin) throw new InputError(`The pack ${twin.id} is named twice.`);

  const jobs: Omit<Job, 'trial'>[] = [];
  for (const reference of packs) {
    const known = lookUpPack(reference.id);
    if (known) warmWorker(known.env);
    const { id, env, protocol, tasks } = await loadPack(reference, seed);
    const environment = await findManifest(env).load();
    for (const task of limitTasks(
      tasks.filter((task) => only?.includes(task.id) ?? true),
      limit,
    )) {
      jobs.push({ pack: id, env, environment, task, protocol: config.protocol ?? protocol });
    }
  }
  if (jobs.length === 0) throw new InputError('The run has no tasks. Choose at least one pack.');
  for (const job of jobs) checkOptions(job, config.options);
  const own = jobs.filter((_, index) => !shard || index % shard.of === shard.index - 1);
  return Array.from({ length: trials }, (_, trial) => own.map((job) => ({ ...job, trial }))).flat();
}
