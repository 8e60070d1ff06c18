import type { Episode } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { listed } from '../lib/listed.ts';
import { count } from '../lib/words.ts';
import type { Run } from '../store/run.ts';
import { UNRECORDED, versionsOf } from '../store/versions.ts';
import { fileOf, taskKey, type Played } from './compare.ts';
import { identityOf } from './identity.ts';

/**
 * Episodes of one task with different hashes are never paired or pooled. An episode with no hash goes with any other,
 * unless their packs came from different files.
 */

const keyOf = ({ run, result }: Played): string => taskKey(run, result);
const isScored = ({ result }: Played): boolean => result.score !== null;
const isHashed = ({ result }: Played): boolean => result.taskHash !== undefined;
const sourceOf = ({ run, result }: Played): string | undefined => fileOf(run, result.pack);

/** What tells the versions of one task apart: the episode's hash, or else that of its pack's file. */
export const taskVersionOf = (played: Played): string | undefined =>
  played.result.taskHash ?? sourceOf(played);

const hashesDiffer = (same: Played[]): boolean => new Set(same.filter(isHashed).map(taskVersionOf)).size > 1;

/** Whether some episodes of one task played more than one version of it. */
const disagree = (same: Played[]): boolean =>
  hashesDiffer(same) || (!same.every(isHashed) && new Set(same.map(sourceOf)).size > 1);

/** The tasks, by `taskKey`, that these episodes have in more than one version. Each comes with its episodes. */
export function changedAmong(played: Played[]): Map<string, Played[]> {
  return new Map([...groupBy(played, keyOf)].filter(([, same]) => disagree(same)));
}

/** How it is known that some tasks changed. */
export function evidenceFor(changed: Map<string, Played[]>): string {
  return [...changed.values()].every(hashesDiffer)
    ? 'the task hashes differ'
    : 'the task files differ, and where no task hash was recorded, every task counts as changed';
}

/**
 * The same, among scored episodes only. An episode that failed because its task's file was missing has the hash of an
 * incomplete task.
 */
export function changedAmongScored(played: Played[]): Map<string, Played[]> {
  return changedAmong(played.filter(isScored));
}

/** Names the versions that played some runs, as in "Benchtop 0.2.0 and an unrecorded version". */
export function describeVersions(runs: Pick<Run, 'benchtop' | 'versions'>[]): string {
  const versions = [...new Set(runs.flatMap(versionsOf))].sort();
  return listed(versions.map((name) => (name === UNRECORDED ? 'an unrecorded version' : `Benchtop ${name}`)));
}

/** What a reader should know when scores from different versions, or with no hash, are used together. */
export function versionNotes(played: Played[]): string[] {
  const scored = played.filter(isScored);
  const runs = [...new Set(scored.map(({ run }) => run))];
  const severalVersions = new Set(runs.flatMap(versionsOf)).size > 1;
  const unhashed = scored.filter((episode) => !isHashed(episode)).length;
  return [
    severalVersions &&
      `These episodes were played by different versions (${describeVersions(runs)}), whose prompts may differ.`,
    unhashed > 0 &&
      (runs.length > 1 || severalVersions) &&
      `No task hash was recorded for ${count(unhashed, 'episode')}, so a change to those tasks or their grading would go unnoticed.`,
  ].filter((note) => note !== false);
}

export function lookedBackNotes(played: Played[]): string[] {
  const informed = played.filter(({ result }) => result.informed).length;
  const note = `In ${count(informed, 'trial')}, an agent had been told that an earlier one failed. It had that advantage over an agent that was not.`;
  return informed > 0 ? [note] : [];
}

/** Gives the key of each of these episodes' task. Each version of a task that has changed has a key of its own. */
export function versionedKeys(all: Played[]): (played: Played) => string {
  const changed = changedAmongScored(all);
  return (played) => {
    const key = keyOf(played);
    return changed.has(key) ? `${key} ${taskVersionOf(played)}` : key;
  };
}

export interface Pairable {
  /** For each side, its episodes without those of the changed tasks. */
  sides: Played[][];
  /** How many tasks were left out. */
  changed: number;
  /** Sentences for the reader, about the tasks that were left out and about the versions. */
  notes: string[];
}

/** Prepares some sides for pairing by task, by leaving out each task that is not the same on all of them. */
export function pairable(given: Played[][]): Pairable {
  const changed = changedAmongScored(given.flat());
  const sides =
    changed.size > 0 ? given.map((side) => side.filter((played) => !changed.has(keyOf(played)))) : given;
  const leftOut = `Left out: ${count(changed.size, 'task')} whose content or grading changed between the runs (${evidenceFor(changed)}).`;
  return {
    sides,
    changed: changed.size,
    notes: [
      ...(changed.size > 0 ? [leftOut] : []),
      ...versionNotes(given.flat()),
      ...lookedBackNotes(sides.flat()),
    ],
  };
}

/** Puts each item in the first group that has none of its tasks in another version, or with `disjoint` in any. */
function groupAgreeing<T>(items: T[], playedOf: (item: T) => Played[], disjoint = false): T[][] {
  const groups: { members: T[]; tasks: Map<string, Played[]> }[] = [];
  for (const item of items) {
    const own = playedOf(item)
      .filter(isScored)
      .map((played) => [keyOf(played), played] as const);
    let group = groups.find(({ tasks }) =>
      own.every(
        ([key, played]) => !tasks.has(key) || !(disjoint || disagree([...(tasks.get(key) ?? []), played])),
      ),
    );
    if (!group) groups.push((group = { members: [], tasks: new Map() }));
    group.members.push(item);
    for (const [key, played] of own) {
      // One episode stands for all with the same hash and file, so that many trials cost no more than one.
      const others = (group.tasks.get(key) ?? []).filter(
        (known) => known.result.taskHash !== played.result.taskHash || sourceOf(known) !== sourceOf(played),
      );
      group.tasks.set(key, [...others, played]);
    }
  }
  return groups.map(({ members }) => members);
}

/** Some or all of the episodes of one run. */
export interface Part {
  run: Run;
  played: Played[];
}

export const partOf = ({ run, episodes }: { run: Run; episodes: Episode[] }): Part => ({
  run,
  played: episodes.map(({ result }) => ({ run, result })),
});

/**
 * Groups the runs whose episodes may count towards one score: the same agent played them in the same way, and they
 * agree on every task's hash. A run that has two hashes for one task, which another program may have written, is
 * split. Imported runs that share a task are not parts of one whole, and may be two people's.
 */
export function poolable(runs: Part[]): Part[][] {
  const parts = runs.flatMap(({ run, played }) =>
    played.length > 0
      ? groupAgreeing(played, (one) => [one]).map((some) => ({ run, played: some }))
      : { run, played },
  );
  return [...groupBy(parts, ({ run }) => identityOf(run)).values()].flatMap((same) =>
    groupAgreeing(same, ({ played }) => played, Boolean(same[0]?.run.origin ?? same[0]?.run.config.imported)),
  );
}

/** The notes for scores that stand side by side without being paired, as in a report or on the leaderboard. */
export function sideBySideNotes(played: Played[]): string[] {
  const changed = changedAmongScored(played);
  const { size } = changed;
  const apart = `The content or grading of ${count(size, 'task')} changed between these runs (${evidenceFor(changed)}). Runs that disagree on a task are scored apart, and their scores are not for the same tasks.`;
  return [...(size > 0 ? [apart] : []), ...versionNotes(played)];
}
