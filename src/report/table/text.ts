import { count } from '../../lib/words.ts';
import { percent } from '../describe.ts';
import type { Mark } from '../mark.ts';
import { SUCCESS_RATE } from '../metric.ts';
import type { Costs, Row, Table } from '../table.ts';
import { verificationMark } from '../verification.ts';

/** The words and numbers in a table's cells, the same on the page and in all that is made of it. */

export function scoreText(score: number | null, { overall }: Table): string {
  return overall && score !== null ? score.toFixed(2) : percent(score);
}

export function intervalText({ estimate: { interval } }: Row, { overall }: Table): string {
  return interval?.map((end) => (overall ? end.toFixed(2) : (end * 100).toFixed(1))).join(' to ') ?? '';
}

export const tasksText = ({ tasks, unscored }: Row): string =>
  count(tasks, 'task') + (unscored > 0 ? `, ${unscored} not scored` : '');

export const cellText = (score?: number | null): string =>
  typeof score === 'number' ? `${(score * 100).toFixed(0)}%` : '';

/** Whether some of a row's scores are only its sender's word. */
export const isUnconfirmed = ({ runs }: Row): boolean =>
  runs.some((run) => verificationMark(run)?.tone === 'warn');

/** How a row stands against the leader. A table of one has no leader. */
export function standingOf(row: Row, { rows }: Table): Mark | undefined {
  const { unranked, versus, rank } = row;
  if (unranked)
    return {
      text: `not ranked: ${unranked}`,
      meaning: "Only agents' own scores on much the same tasks are put in order.",
    };
  const isClear = rows.every((other) => !other.rank || !other.versus || other.versus.better === 0);
  if (rank === 1 && rows[1]?.rank === 1)
    return { text: 'tied', tone: 'warn', meaning: 'Several entrants have the top score.' };
  if (row === rows[0] && rows[1]?.rank && isUnconfirmed(row))
    return {
      text: 'leader, if its scores are true',
      tone: 'warn',
      meaning: 'Replay has not confirmed all of them.',
    };
  if (row === rows[0] && rows[1]?.rank)
    return isClear
      ? { text: 'best', tone: 'good', meaning: 'It does better than each of the other ranked entrants.' }
      : { text: 'leader', tone: 'good', meaning: 'No entrant has a higher score, but that may be chance.' };
  if (!versus || !rank) return undefined;
  if (versus.more)
    return {
      text: 'too close to call',
      tone: 'warn',
      meaning: 'These tasks cannot tell it from the leader.',
    };
  return versus.better === 0
    ? { text: 'behind', meaning: 'The leader does better, by more than chance would give.' }
    : {
        text: 'ahead task by task',
        tone: 'warn',
        meaning: 'The leader is ahead only as environments weigh alike.',
      };
}

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const COSTS: Record<keyof Costs, { title: string; unit: string; text(value: number): string }> = {
  money: { title: 'Cost', unit: '', text: rounded },
  tokens: { title: 'Tokens', unit: ' tokens', text: rounded },
  ms: {
    title: 'Time',
    unit: '',
    text: (ms) => (ms < 1000 ? `${ms.toFixed(0)} ms` : `${rounded(ms / 1000)} s`),
  },
};

/** The kinds of cost that some row has. */
export function costsIn({ rows }: Table): (keyof Costs)[] {
  return (Object.keys(COSTS) as (keyof Costs)[]).filter((kind) => rows.some(({ costs }) => costs[kind]));
}

/** A column of figures after the score. */
export interface Figure {
  title: string;
  /** Its unit or metric. */
  hint: string;
  text(row: Row): string;
  /** From 0 to 1, for a figure that is shaded. */
  share?(row: Row): number | undefined;
}

export function figuresOf(table: Table): Figure[] {
  const { columns, quick } = table;
  const isMixed = new Set(columns.map(({ metric }) => metric)).size > 1;
  return [
    ...(quick ? [{ title: 'Progress', hint: '', text: ({ progress }: Row) => cellText(progress) }] : []),
    ...columns.map(({ id, title, metric }) => ({
      title,
      hint: isMixed && metric !== SUCCESS_RATE ? metric : '',
      text: ({ cells }: Row) => cellText(cells.get(id)),
      share: ({ cells }: Row) => cells.get(id),
    })),
    ...costsIn(table).map((kind) => ({
      title: COSTS[kind].title,
      hint: 'per episode',
      text: ({ costs }: Row) => (costs[kind] ? COSTS[kind].text(costs[kind]) : ''),
    })),
  ];
}

/** What each kind of mark in the table means. */
export function legendOf({ rows }: Table): string[] {
  const marks = new Map(rows.flatMap(({ marks }) => marks).map((mark) => [mark.text, mark]));
  return [...marks.values()].filter(({ tone }) => tone).map(({ text, meaning }) => `“${text}”: ${meaning}`);
}

/** The whole table as plain cells, with the headings first. */
export function gridOf(table: Table): string[][] {
  const figures = figuresOf(table);
  const rows = table.rows.map((row) => [
    `${row.rank ?? ''}`,
    [row.name, ...row.marks.map(({ text }) => `[${text}]`)].join(' '),
    scoreText(row.estimate.score, table),
    intervalText(row, table),
    tasksText(row),
    standingOf(row, table)?.text ?? '',
    ...figures.map(({ text }) => text(row)),
  ]);
  const titles = figures.map(({ title, hint }) => (hint ? `${title} (${hint})` : title));
  return [['#', 'Entrant', `Score (${table.metric})`, '95% interval', 'On', 'Standing', ...titles], ...rows];
}

/** The small print under a table that has left the page: what the names leave unsaid, the marks and the notes. */
export function footnotesOf(table: Table): string[] {
  const described = table.rows.filter(({ facts }) => facts.length > 0);
  return [
    ...described.map(({ name, facts }) => `${name}: ${facts.join(' · ')}`),
    ...legendOf(table),
    ...table.notes,
  ];
}
