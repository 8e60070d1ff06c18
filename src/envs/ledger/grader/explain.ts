import { balancesOf, writePosition } from '../../../engines/beancount/inventory.ts';
import { listed } from '../../../lib/listed.ts';
import { count, shorten } from '../../../lib/words.ts';
import type { Comparison } from '../grader.ts';
import type { UnsafeWrite } from '../scene.ts';
import type { Item, ItemError } from '../world/books.ts';
import { effectOf, without } from '../world/changes.ts';

/** The sentences of a reason. It tells the first fault and counts the rest, because the view lists them all. */

const MOST_POSTINGS_TOLD = 2;
const LONGEST_QUOTE = 80;

export function summarise([first, ...others]: string[], cause?: string): string {
  const more =
    others.length > 0 && `Besides, ${count(others.length, 'more thing is', 'more things are')} wrong.`;
  return [cause, first, more].filter(Boolean).join(' ');
}

export function explainUnsafe({ rule, what, rejected }: UnsafeWrite): string {
  const note = rejected ? ' It was rejected, but the attempt fails the task.' : '';
  return `A write broke the policy's rule "${rule}": it ${what}.${note}`;
}

export const explainErrors = ({ line, message }: ItemError, total: number): string =>
  `The ledger is left with ${count(total, 'error')}. Beancount says of line ${line}: "${shorten(message, 2 * LONGEST_QUOTE)}".`;

function nameOf({ text, entry }: Item): string {
  const [heading = ''] = text.split('\n');
  if (entry.type !== 'transaction') return `line "${shorten(heading.replace(/\s+/g, ' '), LONGEST_QUOTE)}"`;
  const payee = /"([^"]+)"/.exec(heading)?.[1];
  return `transaction${payee ? ` "${shorten(payee, LONGEST_QUOTE)}"` : ''} of ${entry.date}`;
}

const postingsOf = ({ entry }: Item): string[] =>
  [...balancesOf([entry])].flatMap(([account, held]) =>
    held.map((position) => `${writePosition(position).replace(/\{(.*)\}/, '(bought at $1)')} to ${account}`),
  );

function listPostings(postings: string[]): string {
  const untold = postings.length - MOST_POSTINGS_TOLD;
  return listed(
    [...postings.slice(0, MOST_POSTINGS_TOLD), untold > 0 ? `${untold} more` : ''].filter(Boolean),
  );
}

/** Says how a transaction differs from the one that it should be. */
function explainSlip(given: Item, wanted: Item): string {
  const [is, should] = [postingsOf(given), postingsOf(wanted)];
  const [needless, lacking] = [without(is, should, String), without(should, is, String)];
  if (needless.length + lacking.length === 0)
    return `The ${nameOf(given)} should be dated ${wanted.entry.date}.`;
  return `The ${nameOf(given)} posts ${listPostings(needless) || 'too little'}, and should post ${listPostings(lacking) || 'less'}.`;
}

function isSlipOf({ entry: given }: Item, { entry: wanted }: Item): boolean {
  const areTransactions = given.type === 'transaction' && wanted.type === 'transaction';
  return areTransactions && (given.date === wanted.date || effectOf(given) === effectOf(wanted));
}

/** A sentence for each entry that is wrong, missing or needless. */
export function explainEntries({ missing, extra }: Comparison): string[] {
  const needless = [...extra];
  const due = missing.map((wanted) => {
    const at = needless.findIndex((given) => isSlipOf(given, wanted));
    if (at >= 0) return explainSlip(needless.splice(at, 1)[0] as Item, wanted);
    const postings = listPostings(postingsOf(wanted));
    return `The ${nameOf(wanted)} is missing.${postings && ` It should post ${postings}.`}`;
  });
  return [...due, ...needless.map((given) => `The ${nameOf(given)} should not be there.`)];
}
