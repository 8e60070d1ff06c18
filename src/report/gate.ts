import { InputError } from '../core/errors.ts';
import { comparePaired, type Paired } from '../core/paired.ts';
import { count } from '../lib/words.ts';
import { scoresByTask } from './compare.ts';
import { describePaired, percent } from './describe.ts';
import type { Entrant } from './entrants.ts';
import type { Table } from './table.ts';
import { describeCounts } from './verification.ts';
import { pairable } from './versions.ts';

/** The checks that a comparison can make in CI. */

export interface Change {
  name: string;
  /** The entrant against the base. */
  paired?: Paired;
  /** How many tasks the base has a score for, and this entrant has not. */
  lacking: number;
}

export interface Check {
  entrant: string;
  name: string;
  holds: boolean;
  finding: string;
}

type Scores = Map<string, number>;

function scoresOf(base: Entrant, other: Entrant): [own: Scores, before: Scores] {
  return pairable([other.played, base.played]).sides.map((side) => scoresByTask(side)) as [Scores, Scores];
}

export function changeFrom(base: Entrant, other: Entrant): Change {
  const [own, before] = scoresOf(base, other);
  const paired = comparePaired(own, before);
  return { name: other.name, paired, lacking: before.size - (paired?.tasks ?? 0) };
}

export function describeChange({ paired, lacking }: Change): string {
  if (!paired) return 'It shares no scored task with the base.';
  const verdict = paired.more ? 'Too close to call' : paired.better === 0 ? 'Better' : 'Worse';
  const gap = lacking > 0 ? ` It has no score for ${count(lacking, 'task')} of the base.` : '';
  return `${verdict}: ${describePaired(paired)}${gap}`;
}

/** How many of an entrant's episodes have no score, because they broke off or are not in its file. */
function countUnplayed({ run, played }: Entrant): number {
  const settled = played.filter(({ result }) => result.score !== null || result.status === 'unsupported');
  return Math.max(run.planned ?? 0, played.length) - settled.length;
}

function refuseUnfinished(entrant: Entrant, check: string): never {
  throw new InputError(
    `${check} cannot judge ${entrant.name}, because it depends on the ${count(countUnplayed(entrant), 'planned episode')} with no score. Resume the run.`,
  );
}

/** It is refused where it could not fail, or would hold only because episodes are missing. */
export function checkDrop(base: Entrant, other: Entrant): Check {
  const change = changeFrom(base, other);
  const { name, paired } = change;
  if (!paired)
    throw new InputError(
      `--fail-on-drop cannot judge ${name}, which shares no scored task with the base. They need the same packs, seed and version of the tasks.`,
    );
  const holds = paired.better !== 1;
  const [own, before] = scoresOf(base, other);
  const lost = [...before].filter(([task]) => !own.has(task)).sort(([, a], [, b]) => b - a);
  const atWorst = new Map([
    ...own,
    ...lost.slice(0, countUnplayed(other)).map(([task]) => [task, 0] as const),
  ]);
  if (holds && comparePaired(atWorst, before)?.better === 1) refuseUnfinished(other, '--fail-on-drop');
  return { entrant: name, name: 'no drop from the base', holds, finding: describeChange(change) };
}

/** `least` is from 0 to 1. An entrant without a score does not reach it. */
export function checkScore(entrant: Entrant, { rows, metric }: Table, least: number): Check {
  const { estimate, tasks = 0 } = rows.find(({ name }) => name === entrant.name) ?? {};
  const { score = null, scored = 0 } = estimate ?? {};
  const reaches = (value: number): boolean => value >= least - 1e-9;
  const holds = score !== null && reaches(score);
  if (holds && !reaches((score * scored) / (scored + countUnplayed(entrant))))
    refuseUnfinished(entrant, '--min-score');
  return {
    entrant: entrant.name,
    name: `a score of at least ${percent(least)}`,
    holds,
    finding:
      score === null
        ? 'It has no score.'
        : `It scores ${percent(score)} (${metric}) on ${count(tasks, 'task')}.`,
  };
}

export function checkReplay({ name, run: { verification } }: Entrant): Check {
  const finding = verification ? describeCounts(verification) : 'It was not replayed.';
  return {
    entrant: name,
    name: 'scores that replay does not contradict',
    holds: verification?.changed === 0,
    finding,
  };
}
