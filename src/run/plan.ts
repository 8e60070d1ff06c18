import { episodeKey, type Result } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { findManifest } from '../envs/registry.ts';
import { isMixed, lookUpPack } from '../packs/catalogue.ts';
import { loadHard } from '../packs/hard.ts';
import { loadPack } from '../packs/load.ts';
import { loadQuick } from '../packs/quick.ts';
import { limitTasks } from '../packs/select.ts';
import type { PackRef, RunConfig } from '../store/run.ts';
import { jobKey, type Job } from './job.ts';
import { checkOptions } from './options.ts';
import { warmWorker } from './worker-pool.ts';

type Entry = Omit<Job, 'trial'>;

async function listPack(reference: PackRef, { seed, only, protocol: chosen }: RunConfig): Promise<Entry[]> {
  const known = reference.file ? undefined : lookUpPack(reference.id);
  if (known && isMixed(known.id)) {
    const tasks = await (known.hard ? loadHard : loadQuick)(seed, only);
    if (tasks[0]) warmWorker(tasks[0].env);
    return tasks.map((entry) => ({ ...entry, pack: known.id, protocol: chosen ?? known.protocol }));
  }
  if (known) warmWorker(known.env);
  const { id, env, protocol, tasks } = await loadPack(reference, seed, only);
  const environment = await findManifest(env).load();
  return tasks.map((task) => ({ pack: id, env, environment, task, protocol: chosen ?? protocol }));
}

let remembered: { key: string; entries: Entry[] } | undefined;

/**
 * Remembers the last built-in pack that was listed, because a fork is planned once for its form and again when it
 * starts, and some packs are slow to generate.
 */
async function recallPack(reference: PackRef, config: RunConfig): Promise<Entry[]> {
  if (!config.only || !lookUpPack(reference.id)?.builtIn) return listPack(reference, config);
  const key = JSON.stringify([reference, config.seed, config.only, config.protocol]);
  if (remembered?.key !== key) remembered = { key, entries: await listPack(reference, config) };
  return remembered.entries;
}

/** The tasks of each of a run's packs. They are filtered by `only`, but not yet by level, limit or shard. */
async function listPacks(config: RunConfig): Promise<Entry[][]> {
  const { packs, only } = config;
  const twin = packs.find((pack, index) => packs.findIndex(({ id }) => id === pack.id) < index);
  if (twin) throw new InputError(`The pack ${twin.id} is named twice.`);
  const wanted = only && new Set(only);
  const lists: Entry[][] = [];
  for (const reference of packs)
    lists.push((await recallPack(reference, config)).filter(({ task }) => wanted?.has(task.id) ?? true));
  return lists;
}

/** Gives a function that finds today's job for each of these stored episodes, or `undefined` if its task is gone. */
export async function findJobs(
  config: RunConfig,
  results: Result[],
): Promise<(result: Result) => Job | undefined> {
  const only = [...new Set(results.map(({ task }) => task))];
  const packs = config.packs.filter(({ id }) => results.some(({ pack }) => pack === id));
  const entries = (await listPacks({ ...config, packs, only })).flat();
  const byTask = new Map(entries.map((entry) => [jobKey({ ...entry, trial: 0 }), entry]));
  return (result) => {
    const entry = byTask.get(episodeKey({ ...result, trial: 0 }));
    return entry && { ...entry, trial: result.trial };
  };
}

/** Refuses a task id or a level that matches nothing, because that is probably a typing mistake. */
async function checkChoice(config: RunConfig, listed: Entry[]): Promise<void> {
  const { packs, only = [], levels = [] } = config;
  const where = packs.map(({ id }) => id).join(' or ');
  const ids = new Set(listed.map(({ task }) => task.id));
  const unknown = only.filter((id) => !ids.has(id));
  if (unknown.length > 0) {
    const [all = []] = await listPacks({ ...config, packs: packs.slice(0, 1), only: undefined });
    const examples = all.slice(0, 3).map(({ task }) => `"${task.id}"`);
    throw new InputError(
      `There is no task ${unknown.map((id) => `"${id}"`).join(' or ')} in ${where}. The ids of ${packs[0]?.id} look like ${examples.join(', ')}.`,
    );
  }
  const present = [...new Set(listed.flatMap(({ task }) => task.level ?? []))].sort((a, b) => a - b);
  const absent = levels.filter((level) => !present.includes(level));
  if (absent.length > 0) {
    const offer = present.length > 0 ? `Their levels are ${present.join(', ')}.` : 'They have no levels.';
    throw new InputError(
      `None of the ${only.length > 0 ? 'chosen ' : ''}tasks of ${where} has level ${absent.join(' or ')}. ${offer}`,
    );
  }
}

/** A run that was begun before `--limit` spread over families keeps the tasks that it chose then. */
function limitEntries(entries: Entry[], limit: number | undefined, played: Result[]): Entry[] {
  const choose = (byFamily: boolean): Entry[] =>
    limitTasks(
      entries.map((entry) => ({ ...entry.task, family: byFamily ? entry.task.family : undefined, entry })),
      limit,
    ).map(({ entry }) => entry);
  const own = played.filter(({ pack }) => pack === entries[0]?.pack);
  const covers = (chosen: Entry[]): boolean => {
    const ids = new Set(chosen.map(({ task }) => task.id));
    return own.every(({ task }) => ids.has(task));
  };
  const today = choose(true);
  return covers(today) ? today : ([choose(false)].find(covers) ?? today);
}

/**
 * Loads a run's packs and lists its episodes. Tasks are chosen by id and level first, then by the limit, and then by
 * the shard. Every task has its first trial before any has a second.
 */
export async function planRun(config: RunConfig, played: Result[] = []): Promise<Job[]> {
  const { levels, limit, trials, shard, fork, retry } = config;
  const lists = await listPacks(config);
  if (lists.length > 0) await checkChoice(config, lists.flat());

  const atLevel = ({ task: { level = NaN } }: Entry): boolean => levels?.includes(level) ?? true;
  const entries = lists.flatMap((listed) => limitEntries(listed.filter(atLevel), limit, played));
  if (entries.length === 0) throw new InputError('The run has no tasks. Choose at least one pack.');
  for (const entry of entries) checkOptions(entry, config.options);
  const own = entries.filter((_, index) => !shard || index % shard.of === shard.index - 1);
  // An environment's tasks are played together, so that a server's cache keeps their common instructions.
  const ordered = [...groupBy(own, ({ pack, env }) => `${pack} ${env}`).values()].flat();
  const jobsOf = (numbers: number[]): Job[] =>
    numbers.flatMap((trial) => ordered.map((entry) => ({ ...entry, trial })));
  if (fork) return jobsOf([fork.trial]);
  if (!retry) return jobsOf(Array.from({ length: trials }, (_, trial) => trial));

  const failed = retry.tasks.map(({ trial = retry.trial, ...task }) => ({ ...task, trial }));
  const keys = new Set(failed.map(episodeKey));
  const numbers = [...new Set(failed.map(({ trial }) => trial))].sort((a, b) => a - b);
  return jobsOf(numbers).filter((job) => keys.has(jobKey(job)));
}
