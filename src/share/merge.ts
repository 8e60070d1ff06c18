import { joinDevices } from '../core/devices.ts';
import { count, shorten } from '../lib/words.ts';
import { episodeKey } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { sum } from '../core/statistics.ts';
import type { Played } from '../report/compare.ts';
import { isLoneEpisode } from '../report/identity.ts';
import { changedAmong, evidenceFor, versionNotes } from '../report/versions.ts';
import { holdsWork, withoutRepeats, type NamedRunFile, type RunFile } from '../store/run-file.ts';
import { newId, newRun, type PackRef, type Run } from '../store/run.ts';
import { playedBy, versionsOf } from '../store/versions.ts';

/** What may differ between the parts of one run, at any depth of its configuration. */
const FREE = ['shard', 'concurrency', 'tokenCap', 'price', 'baseUrl', 'threads', 'packs'];
/** These may differ too, but only at the top: an environment's option may have one of their names. */
const FREE_AT_TOP = ['name', 'only', 'levels'];

const NAMES: Record<string, string> = {
  'model.spec': 'model',
  'agent.name': 'agent design',
  'agent.code': "the agent's code",
  'model.context': 'context size',
  'helper.spec': 'helper',
  limit: 'tasks per pack',
  maxSteps: 'step limit',
  maxTokens: 'token limit',
  thinkingBudget: 'thinking',
};

function leaves(value: unknown, path: string[]): [string, string][] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null || Array.isArray(value) || path[0] === 'script')
    return [[path.join('.').replace(/^(?:settings|options|original)\./, ''), JSON.stringify(value)]];
  return Object.entries(value).flatMap(([name, inner]) =>
    FREE.includes(name) || (path.length === 0 && FREE_AT_TOP.includes(name))
      ? []
      : leaves(inner, [...path, name]),
  );
}

function differences(a: Run, b: Run): string[] {
  const [left, right] = [new Map(leaves(a.config, [])), new Map(leaves(b.config, []))];
  for (const name of ['quantisation', 'digest'] as const) {
    const [first, second] = [a.info?.[name], b.info?.[name]];
    if (!first || !second) continue;
    left.set(name, first);
    right.set(name, second);
  }
  for (const { id, file } of a.config.packs) {
    const twin = b.config.packs.find((pack) => pack.id === id);
    if (!twin) continue;
    left.set(`the file of ${id}`, file?.sha256 ?? 'none');
    right.set(`the file of ${id}`, twin.file?.sha256 ?? 'none');
  }
  const show = (value = 'the default'): string => shorten(value, 60);
  return [...new Set([...left.keys(), ...right.keys()])]
    .filter((name) => left.get(name) !== right.get(name))
    .map((name) => `${NAMES[name] ?? name} (${show(left.get(name))} against ${show(right.get(name))})`);
}

function checkSetUps(files: NamedRunFile[]): void {
  for (const [index, file] of files.entries()) {
    for (const earlier of files.slice(0, index)) {
      const found = differences(earlier.run, file.run);
      if (found.length > 0) {
        throw new InputError(
          `${earlier.name} and ${file.name} cannot be merged, as their set-ups differ in: ${found.join(', ')}.`,
        );
      }
    }
  }
}

/** A merged run has one score for each pack, so it must not hold two versions of a task. */
function checkTasks(played: Played[]): void {
  const changed = changedAmong(played.filter(({ result }) => holdsWork(result)));
  if (changed.size === 0) return;
  const results = [...changed.values()].map(([first]) => (first as Played).result);
  const names = shorten(results.map(({ pack, task }) => `${pack} ${task}`).join(', '), 200);
  throw new InputError(
    `These runs cannot be merged, because the content or grading of ${count(changed.size, 'task')} changed between them (${evidenceFor(changed)}): ${names}. Report on them side by side, or regrade the older run first.`,
  );
}

/** The sorted union of the runs' filters. If one run has no filter, the merged run has none either. */
function union<T extends string | number>(lists: (T[] | undefined)[]): T[] | undefined {
  return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list ?? []))].sort();
}

function describeMissingShards(files: RunFile[]): string[] {
  const shards = files.flatMap(({ run }) => run.config.shard ?? []);
  if (shards.length < files.length) return [];
  return [...groupBy(shards, ({ of }) => of)].flatMap(([of, given]) => {
    const all = Array.from({ length: Math.min(of, 10_000) }, (_, index) => index + 1);
    const missing = all.filter((index) => given.every((shard) => shard.index !== index));
    const listed = shorten(missing.join(', '), 80);
    return missing.length > 0 ? [`Of ${of} shards, these are missing: ${listed}.`] : [];
  });
}

/**
 * How many planned episodes are in none of the files. Files that planned the same episodes can fill each other's
 * gaps.
 */
function countUnplayed(files: RunFile[]): number {
  const parts = groupBy(files, ({ run: { config } }) =>
    JSON.stringify([config.packs, config.only, config.levels, config.shard]),
  );
  return sum(
    [...parts.values()].map((same) => {
      const played = withoutRepeats(same.flatMap(({ episodes }) => episodes)).length;
      return Math.max(0, ...same.map(({ run }) => (run.planned ?? 0) - played));
    }),
  );
}

function describeRepeats(files: RunFile[]): string[] {
  const results = files.flatMap(({ episodes }) => episodes.map(({ result }) => result));
  const repeated = [...groupBy(results, episodeKey).values()].filter((same) => same.length > 1);
  const disputed = repeated.filter((same) => new Set(same.flatMap(({ score }) => score ?? [])).size > 1);
  if (repeated.length === 0) return [];
  const dispute =
    disputed.length > 0
      ? ` The scores of ${disputed.length} differ, and the later one stands, unless only the earlier one has a task hash.`
      : '';
  return [`${count(repeated.length, 'episode')} came more than once, and each is kept once.${dispute}`];
}

/** Joins shards, or runs of different packs, into one new run. Runs that differ in their set-up or in a task's hash are refused. */
export function mergeRuns(files: NamedRunFile[]): RunFile {
  const [first] = files;
  if (!first) throw new InputError('There is nothing to merge.');
  const lone = files.find(({ run }) => isLoneEpisode(run));
  if (lone)
    throw new InputError(
      `${lone.name} is a fork or a shared episode, which counts in no score. It cannot be merged.`,
    );
  checkSetUps(files);
  const played = files.flatMap(({ run, episodes }) => episodes.map(({ result }) => ({ run, result })));
  checkTasks(played);
  const runs = files.map(({ run }) => run);
  const packs = new Map<string, PackRef>(
    runs.flatMap(({ config }) => config.packs.map((pack) => [pack.id, pack])),
  );
  const config = {
    ...first.run.config,
    packs: [...packs.values()],
    shard: undefined,
    name: [...new Set(runs.flatMap(({ config }) => config.name ?? []))].join(' + ') || undefined,
    only: union(runs.map(({ config }) => config.only)),
    levels: union(runs.map(({ config }) => config.levels)),
  };
  const episodes = withoutRepeats(files.flatMap((file) => file.episodes));
  const notes = [...new Set(runs.flatMap(({ info }) => info?.notes ?? []))];
  const device = joinDevices(runs.map(({ info }) => info?.device));
  const info = device ? { ...first.run.info, device } : first.run.info;
  const unplayed = countUnplayed(files);
  // If any part came from elsewhere, the whole was not played here.
  const origin = runs.find((run) => run.origin)?.origin;
  return {
    run: {
      ...newRun(config),
      ...playedBy(runs.flatMap(versionsOf)),
      created: runs.map(({ created }) => created).sort()[0] ?? first.run.created,
      info: notes.length > 0 ? { ...info, notes } : info,
      planned: episodes.length + unplayed,
      origin: origin && { ...origin, batch: newId() },
    },
    episodes,
    warnings: [
      ...files.flatMap(({ warnings }) => warnings),
      ...versionNotes(played),
      ...describeRepeats(files),
      ...describeMissingShards(files),
      ...(unplayed > 0 ? [`The files lack ${count(unplayed, 'planned episode')}.`] : []),
    ],
  };
}
