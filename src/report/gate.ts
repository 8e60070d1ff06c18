import { InputError } from '../core/errors.ts';
import { comparePaired, type Paired } from '../core/paired.ts';
import { count } from '../lib/words.ts';
import { scoresByTask } from './compare.ts';
import { describePaired, percent } from './describe.ts';
import type { Entrant } from './entrants.ts';
import type { Table } from './table.ts';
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

export function changeFrom(base: Entrant, other: Entrant): Change {
  const [own = new Map(), before = new Map()] = pairable([other.played, base.played]).sides.map((side) =>
    scoresByTask(side),
  );
  const paired = comparePaired(own, before);
  return { name: other.name, paired, lacking: before.size - (paired?.tasks ?? 0) };
}

export function describeChange({ paired, lacking }: Change): string {
  if (!paired) return 'It shares no scored task with the base.';
  const verdict = paired.more ? 'Too close to call' : paired.better === 0 ? 'Better' : 'Worse';
  const gap = lacking > 0 ? ` It has no score for ${count(lacking, 'task')} of the base.` : '';
  return `${verdict}: ${describePaired(paired)}${gap}`;
}

/** A check with nothing to compare could not fail, so it is refused. */
export function checkDrop(change: Change): Check {
  const { name, paired } = change;
  if (!paired)
    throw new InputError(
      `--fail-on-drop cannot judge ${name}, which shares no scored task with the base. They need the same packs, seed and version of the tasks.`,
    );
  return {
    entrant: name,
    name: 'no drop from the base',
    holds: paired.better !== 1,
    finding: describeChange(change),
  };
}

/** `least` is from 0 to 1. An entrant without a score does not reach it. */
export function checkScore(entrant: string, { rows, metric }: Table, least: number): Check {
  const score = rows.find(({ name }) => name === entrant)?.estimate.score ?? null;
  return {
    entrant,
    name: `a score of at least ${percent(least)}`,
    holds: score !== null && score >= least - 1e-9,
    finding: score === null ? 'It has no score.' : `It scores ${percent(score)} (${metric}).`,
  };
}
