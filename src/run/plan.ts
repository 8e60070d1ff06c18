import { InputError } from '../core/errors.ts';
import { findManifest } from '../envs/registry.ts';
import { lookUpPack, QUICK } from '../packs/catalogue.ts';
import { loadPack } from '../packs/load.ts';
import { loadQuick } from '../packs/quick.ts';
import { limitTasks } from '../packs/select.ts';
import type { PackRef, RunConfig } from '../store/run.ts';
import type { Job } from './job.ts';
import { checkOptions } from './options.ts';
import { warmWorker } from './worker-pool.ts';

type Entry = Omit<Job, 'trial'>;

async function listPack(reference: PackRef, { seed, only, protocol: chosen }: RunConfig): Promise<Entry[]> {
  const known = reference.file ? undefined : lookUpPack(reference.id);
  if (known === QUICK) {
    const tasks = await loadQuick(seed, only);
    if (tasks[0]) warmWorker(tasks[0].env);
    return tasks.map((entry) => ({ ...entry, pack: QUICK.id, protocol: chosen ?? QUICK.protocol }));
  }
  if (known) warmWorker(known.env);
  const { id, env, protocol, tasks } = await loadPack(reference, seed, only);
  const environment = await findManifest(env).load();
  return tasks.map((task) => ({ pack: id, env, environment, task, protocol: chosen ?? protocol }));
}

let remembered: { key: string; entries: Entry[] } | undefined;

/** A fork is planned once for its form and again when it starts, and some packs are slow to generate. */
async function recallPack(reference: PackRef, config: RunConfig): Promise<Entry[]> {
  if (!config.only || !lookUpPack(reference.id)?.builtIn) return listPack(reference, config);
  const key = JSON.stringify([reference, config.seed, config.only, config.protocol]);
  if (remembered?.key !== key) remembered = { key, entries: await listPack(reference, config) };
  return remembered.entries;
}

/** Loads a run's packs and lists its episodes. Every task has its first trial before any has a second. */
export async function planRun(config: RunConfig): Promise<Job[]> {
  const { packs, only, limit, trials, shard, fork } = config;
  const twin = packs.find((pack, index) => packs.findIndex(({ id }) => id === pack.id) < index);
  if (twin) throw new InputError(`The pack ${twin.id} is named twice.`);

  const entries: Entry[] = [];
  for (const reference of packs) {
    const listed = (await recallPack(reference, config)).filter(
      ({ task }) => only?.includes(task.id) ?? true,
    );
    const tasks = listed.map(({ task }) => task);
    const chosen = new Set(limitTasks(tasks, limit));
    for (const entry of listed) if (chosen.has(entry.task)) entries.push(entry);
  }
  if (entries.length === 0) throw new InputError('The run has no tasks. Choose at least one pack.');
  for (const entry of entries) checkOptions(entry, config.options);
  const own = entries.filter((_, index) => !shard || index % shard.of === shard.index - 1);
  const numbers = fork ? [fork.trial] : Array.from({ length: trials }, (_, trial) => trial);
  return numbers.flatMap((trial) => own.map((entry) => ({ ...entry, trial })));
}
