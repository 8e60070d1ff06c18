import { Books, type Item } from '../world/books.ts';
import { effectOf } from '../world/changes.ts';
import { accountsOf } from '../../../engines/beancount/entries.ts';
import type { LedgerTask } from '../task.ts';

/** The answer key that results from applying a task's edits. */
export interface Answer {
  start: Books;
  right: Books;
  /** The entries that the edits write, each with the last day on which it may be dated. */
  written: (Item & { until?: string })[];
  /** The ids of the entries that may be changed. */
  editable: Set<string>;
  /** The accounts that the edits use. */
  accounts: Set<string>;
}

export function answerOf({ files, edits, closing, lockDate = '' }: LedgerTask): Answer {
  const start = Books.open(files);
  const deadlines = new Map<string, string | undefined>();
  let right = start;
  for (const { id, text, until } of edits) {
    const known = new Set(right.ids);
    right = right.edit(id, text);
    for (const given of right.ids) if (given === id || !known.has(given)) deadlines.set(given, until);
  }
  const written = [...deadlines].map(([id, until]) => ({ ...(right.items.get(id) as Item), until }));

  // If an entry appears twice, the agent may remove either copy.
  const named = edits.flatMap(({ id = '' }) => start.items.get(id) ?? []);
  const twins = [...start.items.values()].filter(
    ({ entry }) =>
      entry.type === 'transaction' &&
      named.some((other) => other.entry.date === entry.date && effectOf(other.entry) === effectOf(entry)),
  );
  const unlocked = [...start.items.values()].filter(
    ({ entry }) => closing && entry.type === 'transaction' && entry.date > lockDate,
  );
  return {
    start,
    right,
    written,
    editable: new Set([...named, ...twins, ...unlocked].map(({ id }) => id)),
    accounts: new Set(written.flatMap(({ entry }) => accountsOf(entry))),
  };
}
