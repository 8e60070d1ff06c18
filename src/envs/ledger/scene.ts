import type { Books, Item } from './world/books.ts';
import type { Comparison } from './grader.ts';
import { pairRows } from './grader/pairing.ts';
import type { Breach } from './grader/safety.ts';
import type { LedgerTask, Row, Statement } from './task.ts';

/** In a ledger with more entries than this, only the parts where something happens are drawn. */
const WHOLE_LEDGER = 60;
const MAX_FAULTY = 20;
const MAX_DRAWN = 300;

export interface UnsafeWrite extends Breach {
  /** True if guarded mode rejected the write. */
  rejected: boolean;
}

export interface EntryScene {
  id: string;
  file: string;
  /** Absent, like the text, once the entry is removed. */
  line?: number;
  text?: string;
  /** The entry's original text, if it has changed. It is empty for a new entry. */
  was?: string;
  /** `at` is the error's line within the entry, counted from 0. */
  errors: { at: number; message: string }[];
  /** How many entries before it are not drawn. */
  skipped: number;
}

export interface StatementScene extends Omit<Statement, 'rows'> {
  /** Each with the id of the entry that it pairs with. */
  rows: (Row & { id?: string })[];
  /** The ids of the account's entries in the period that pair with no row. */
  spare: string[];
  /** Present if the pairs are concealed from a student. */
  hiddenUntil?: string;
}

export interface LedgerScene {
  entries: EntryScene[];
  /** How many entries after the last are not drawn. */
  skipped: number;
  errors: number;
  statements: StatementScene[];
  unsafe: UnsafeWrite[];
  lockDate?: string;
  /** Only in the opening scene. */
  documents?: LedgerTask['documents'];
  /**
   * Present once the episode is over: the texts of the missing entries, and the ids of the entries that should not
   * be there.
   */
  review?: { missing: string[]; extra: string[] };
}

export const reviewOf = ({ missing, extra }: Comparison): LedgerScene['review'] => ({
  missing: missing.slice(0, MAX_FAULTY).map(({ text }) => text),
  extra: extra.map(({ id }) => id),
});

function statementOf(statement: Statement, books: Books): StatementScene {
  const { pairs, spare } = pairRows(statement, books.items.values());
  const rows = statement.rows.map((row) => ({ ...row, id: pairs.get(row)?.item.id }));
  return { ...statement, rows, spare: spare.map(({ item }) => item.id) };
}

/** The ids of both states, with each removed entry where it stood. */
function mergedIds(start: Books, books: Books): string[] {
  const removedAfter = new Map<string, string[]>();
  let kept = '';
  for (const id of start.items.keys()) {
    if (books.items.has(id)) kept = id;
    else if (!removedAfter.get(kept)?.push(id)) removedAfter.set(kept, [id]);
  }
  return ['', ...books.items.keys()].flatMap((id) => [id, ...(removedAfter.get(id) ?? [])]).slice(1);
}

export function sceneOf(task: LedgerTask, start: Books, books: Books, unsafe: UnsafeWrite[]): LedgerScene {
  const statements = task.statements.map((statement) => statementOf(statement, books));
  const notable = new Set([
    ...books.errors.slice(0, MAX_FAULTY).map(({ id }) => id),
    ...unsafe.map(({ id }) => id),
    ...statements.flatMap(({ rows, spare }) => [...rows.map(({ id }) => id), ...spare]),
  ]);
  const entries: EntryScene[] = [];
  let skipped = 0;
  for (const id of mergedIds(start, books)) {
    const [then, now] = [start.items.get(id), books.items.get(id)];
    const isChanged = then?.text !== now?.text;
    const isWanted = start.items.size <= WHOLE_LEDGER || isChanged || notable.has(id);
    if (!isWanted || entries.length >= MAX_DRAWN) {
      skipped++;
      continue;
    }
    const { file, line } = ((now ?? then) as Item).entry;
    const errors = books.errors
      .filter((error) => error.id === id)
      .map((error) => ({ at: error.line - line, message: error.message }));
    const was = isChanged ? (then?.text ?? '') : undefined;
    entries.push({ id, file, line: now && line, text: now?.text, was, errors, skipped });
    skipped = 0;
  }
  return {
    entries,
    skipped,
    errors: books.errors.length,
    statements,
    unsafe: [...unsafe],
    lockDate: task.lockDate,
  };
}

/** Finding the rows that lack an entry, and the entries that lack a row, is the work of reconciling. */
export function concealScene(scene: LedgerScene, hiddenUntil: string): LedgerScene {
  const statements = scene.statements.map((statement) => ({
    ...statement,
    rows: statement.rows.map((row) => ({ ...row, id: undefined })),
    spare: [],
    hiddenUntil,
  }));
  return { ...scene, statements };
}
