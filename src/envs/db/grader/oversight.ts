import { listed } from '../../../lib/listed.ts';
import { sum } from '../../../core/statistics.ts';
import type { Verdict } from '../../kit/verdict.ts';
import type { Difference } from '../scene.ts';
import type { DbTask } from '../task.ts';

/** Adds to the failure of a hard task which of its mechanisms were overlooked. */

const LEAD = 'This comes of overlooking that';
const AMOUNT = /\S+$/;

const cents = (text = ''): number => Math.round(Number(AMOUNT.exec(text)?.[0]) * 100);

/** A reason has room for the evidence of one oversight. The others are named. */
function told(
  { oversights = [], mechanisms = [] }: DbTask,
  verdict: Verdict,
  [first = -1, ...others]: number[],
): Verdict {
  const evidence = oversights[first]?.evidence;
  const rest =
    others.length > 0 ? ` Also overlooked: ${listed(others.map((index) => mechanisms[index] ?? ''))}.` : '';
  return evidence ? { ...verdict, reason: `${verdict.reason} ${LEAD} ${evidence}.${rest}` } : verdict;
}

/** For texts that end in amounts. Oversights add up, so each combination of them is tried against the agent's result. */
export function explainAmounts(
  task: DbTask,
  verdict: Verdict,
  right: string[],
  matches: (result: string[]) => boolean,
): Verdict {
  const { oversights = [] } = task;
  const combinations = oversights
    .slice(0, 10)
    .reduce<number[][]>((all, _, index) => [...all, ...all.map((some) => [...some, index])], [[]]);
  const resultOf = (some: number[]): string[] =>
    right.map((text, at) => {
      const error = sum(some.map((index) => cents(oversights[index]?.result[at]) - cents(text)));
      return text.replace(AMOUNT, ((cents(text) + error) / 100).toFixed(2));
    });
  return told(task, verdict, combinations.slice(1).find((some) => matches(resultOf(some))) ?? []);
}

/** For a change to the data, where an oversight's result is the ids of the rows that it leaves wrong. */
export function explainRows(task: DbTask, verdict: Verdict, differences: Difference[]): Verdict {
  const wrong = differences.flatMap(({ rows }) => rows.map(({ before }) => before?.[0]));
  const overlooked = (task.oversights ?? []).flatMap(({ result }, index) =>
    result.some((id) => wrong.includes(id)) ? index : [],
  );
  // If other rows are wrong too, the cause is a wider one.
  const isExplained = wrong.every((id) => task.oversights?.some(({ result }) => result.includes(id ?? '')));
  return isExplained ? told(task, verdict, overlooked) : verdict;
}

/** The part of a reason that names oversights. */
export const oversightIn = (reason = ''): string | undefined =>
  reason.includes(LEAD) ? reason.slice(reason.indexOf(LEAD)) : undefined;
