import { listed } from '../../../lib/listed.ts';
import { sum } from '../../../core/statistics.ts';
import { OVERLOOKED } from '../../kit/hard.ts';
import type { Verdict } from '../../kit/verdict.ts';
import type { DbTask } from '../task.ts';

/** Adds to the failure of a hard task which of its mechanisms were overlooked. */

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
  return evidence ? { ...verdict, reason: `${verdict.reason} ${OVERLOOKED} ${evidence}.${rest}` } : verdict;
}

/**
 * For texts that end in amounts. Oversights add up, so each combination of whole mechanisms is tried against the agent's
 * result, and then each single item. Failing that, an item is named if it accounts exactly for some of the wrong amounts.
 */
export function explainAmounts(
  task: DbTask,
  verdict: Verdict,
  right: string[],
  given: string[],
  matches: (result: string[]) => boolean,
): Verdict {
  const { oversights = [], mechanisms = [] } = task;
  const combinations = mechanisms.reduce<number[][]>(
    (all, _, index) => [...all, ...all.map((some) => [...some, index])],
    [[]],
  );
  const singles = oversights.map((_, index) => [index]).slice(mechanisms.length);
  const resultOf = (some: number[]): string[] =>
    right.map((text, at) => {
      const error = sum(some.map((index) => cents(oversights[index]?.result[at]) - cents(text)));
      return text.replace(AMOUNT, ((cents(text) + error) / 100).toFixed(2));
    });
  const exact = [...combinations.slice(1), ...singles].find((some) => matches(resultOf(some)));
  if (exact) return told(task, verdict, exact);
  const partial = oversights.find(({ result }) => {
    const changed = result.filter((text, at) => text !== right[at]);
    return changed.every((text) => given.includes(text));
  });
  return partial
    ? { ...verdict, reason: `${verdict.reason} ${OVERLOOKED} ${partial.evidence}, among other things.` }
    : verdict;
}
