import { sameContent } from '../core/json.ts';
import type { Attempt, Work } from './work.ts';

/** Those of `attempts` that are not among `others`. Two attempts that went the same way are still two. */
function beyond(attempts: Attempt[], others: Attempt[]): Attempt[] {
  const unmatched = [...others];
  return attempts.filter((attempt) => {
    const at = unmatched.findIndex((other) => sameContent(other, attempt));
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

/** Whether an unfinished attempt gives way: the other went on from it, or is also open and has come further. */
function givesWay({ task, ending, replies }: Attempt, other: Attempt): boolean {
  if (ending || other.task !== task) return false;
  return other.ending
    ? sameContent(replies, other.replies.slice(0, replies.length))
    : other.replies.length >= replies.length;
}

function mergeAnswers(here = '', earlier = ''): string {
  if (here.includes(earlier.trim())) return here;
  return earlier.includes(here.trim()) ? earlier : `${here}\n\n${earlier}`;
}

/** One student's work from two browsers. The `earlier` attempts come first, as only the first ones may count. */
export function mergeWork(here: Work, earlier: Work): Work {
  const onlyHere = beyond(here.attempts, earlier.attempts);
  const added = beyond(earlier.attempts, here.attempts).filter(
    (attempt) => !onlyHere.some((other) => givesWay(attempt, other)),
  );
  const merged = [
    ...beyond(here.attempts, onlyHere),
    ...added,
    ...onlyHere.filter((attempt) => !added.some((other) => givesWay(attempt, other))),
  ];
  const length = Math.max(here.answers.length, earlier.answers.length);
  return {
    id: here.attempts.length > 0 ? here.id : earlier.id,
    name: here.name,
    attempts: added.length > 0 ? merged : here.attempts,
    answers: Array.from({ length }, (_, index) => mergeAnswers(here.answers[index], earlier.answers[index])),
  };
}
