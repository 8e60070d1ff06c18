import { loadText } from '../../../engines/beancount/load.ts';
import { POLICY } from '../task.ts';
import { addUp, subtract, sumsOf, writeSums } from '../world/sums.ts';
import type { Desk, Steps } from './desk.ts';
import { Papers } from './papers.ts';

/** Reads a firm's ledger and all its papers, and books the difference between them. */
export function* closeBooks(desk: Desk, opening: string, overlooked?: string): Steps {
  const [, main = '', others = ''] =
    /The ledger is (\S+)\. You can also read: (.*?)\. Read/.exec(opening) ?? [];
  const papers = new Map<string, string>();
  for (const path of others.split(', ')) papers.set(path, yield* desk.readAll(path));
  const text = yield* desk.readAll(main);
  const lines = text.split('\n');
  const entries = loadText(text).entries.map((entry) => ({
    date: entry.date ?? '',
    payee: /"(.*)"/.exec(lines[entry.line - 1] ?? '')?.[1] ?? 'No payee',
    sums: sumsOf(entry),
  }));
  const closingDate = /At the end of (\S+)/.exec(opening)?.[1] ?? '';
  const right = new Papers({
    ...{ papers, entries, closingDate, overlooked, lockDate: desk.lockDate },
    owner: /(\w+), the owner/.exec(papers.get(POLICY) ?? '')?.[1] ?? '',
    accountFor: (words) => desk.accountFor(words) ?? '',
  }).balances();
  const due = subtract(right, addUp(entries.map(({ sums }) => sums)));
  if (Object.keys(due).length > 0)
    yield* desk.write(
      'The papers differ from the ledger by this much.',
      undefined,
      writeSums(closingDate, 'Corrections from the papers', due),
    );
}
