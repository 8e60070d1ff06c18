import type { Verdict } from '../../kit/verdict.ts';
import type { DbTask } from '../task.ts';

const LEAD = 'This comes of overlooking that';

/** Adds to a failure which mechanism was overlooked, if the agent's result is just what that leads to. */
export function withOversight(
  { oversights }: DbTask,
  verdict: Verdict,
  matches: (result: string[]) => boolean,
): Verdict {
  const oversight = oversights?.find(({ result }) => matches(result));
  return oversight ? { ...verdict, reason: `${verdict.reason} ${LEAD} ${oversight.evidence}.` } : verdict;
}

/** The sentence of a reason that names an oversight. */
export const oversightIn = (reason = ''): string | undefined =>
  reason.includes(LEAD) ? reason.slice(reason.indexOf(LEAD)) : undefined;
