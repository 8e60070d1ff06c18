import { decodeFile, type DecodedFile } from '../../../lib/decode.ts';
import { headOf } from '../../../lib/json-entries.ts';
import { InputError } from '../../../core/errors.ts';
import type { FileSet } from '../../../core/pack.ts';
import { sum } from '../../../core/statistics.ts';
import type { LedgerFile } from '../../../engines/beancount/entries.ts';
import { resolveInclude } from '../../../engines/beancount/includes.ts';
import { checkSize, MAX_FILES } from '../../../engines/beancount/limits.ts';

const BUNDLE = 'benchtop-books';
/** A line that only Beancount has. */
export const LEDGER =
  /^(?:\d{4}[-/]\d\d?[-/]\d\d?[ \t]+(?:open[ \t]+\S+:|(?:txn|[*!])[ \t]+")|include[ \t]+".*\.bean)/m;

const EXTENSION = /\.(?:beancount|bean)$/i;
const OTHER_EXTENSION = /\.(?:txt|ledger|org|bc)$/i;
const TASK_FILE = /\.jsonl?$/i;
const INCLUDE = /^include[ \t]+"([^"\n]+)"/gm;
const OPEN = /^[\d/-]+[ \t]+open\s/m;

const TRANSACTION = /^[\d/-]+[ \t]+(?:txn|[*!])/m;
/** A transaction with an empty payee before its narration. */
const NO_PAYEE = /^[\d/-]+[ \t]+(?:txn|\S)[ \t]*" *"[ \t]*"/m;

const pathOf = (file: File): string => (file.webkitRelativePath || file.name).replaceAll('\\', '/');

/** Whether a text is that of a ledger's files as `Folder.bundle` has joined them. */
export const isBundle = (text: string): boolean => text.startsWith(`{"format":"${BUNDLE}"`);

async function isLedger(file: File): Promise<boolean> {
  if (!EXTENSION.test(file.name) && !OTHER_EXTENSION.test(file.name)) return false;
  const head = await headOf(file);
  // A bundle is stored under the name of its main file.
  return !isBundle(head) && (EXTENSION.test(file.name) || LEDGER.test(head));
}

/** The dropped files by path, each read at most once. */
class Folder {
  readonly files: Map<string, File>;
  readonly #texts = new Map<string, DecodedFile>();

  constructor(files: File[]) {
    this.files = new Map(files.map((file) => [pathOf(file), file]));
  }

  async read(path: string): Promise<string> {
    const file = this.files.get(path) as File;
    checkSize(path, 1, file.size);
    const decoded =
      this.#texts.get(path) ?? (await decodeFile(path, new Uint8Array(await file.arrayBuffer())));
    this.#texts.set(path, decoded);
    return decoded.text;
  }

  /** How those of these files that have been read were decoded. */
  notesOn(paths: string[]): string[] {
    return paths.flatMap((path) => this.#texts.get(path)?.notes ?? []);
  }

  /** A file, and all that it includes at any depth. One that cannot be read includes nothing, and is reported later. */
  async reach(root: string): Promise<string[]> {
    const [paths, reached] = [[...this.files.keys()], new Set([root])];
    for (const path of reached) {
      for (const [, pattern = ''] of (await this.read(path).catch(() => '')).matchAll(INCLUDE))
        for (const found of resolveInclude(path, pattern, paths)) reached.add(found);
    }
    return [...reached];
  }

  async bundle(paths: string[], name: string): Promise<File> {
    checkSize(name, paths.length, sum(paths.map((path) => this.files.get(path)?.size ?? 0)));
    const files: LedgerFile[] = [];
    for (const path of paths) files.push({ path, text: await this.read(path) });
    if (files.every(({ text }) => !text.trim())) throw new InputError(`${name} is empty.`);
    // Bundles that were stored without this mark must go on giving the tasks that they gave.
    const byNarration = files.some(({ text }) => NO_PAYEE.test(text)) || undefined;
    return new File([JSON.stringify({ format: BUNDLE, byNarration, files })], name);
  }
}

/**
 * A set for each ledger: a file that no other includes, with all that it does. The receipts, fragments and backups
 * that lie beside it count as parts too, so that they are left unread.
 */
export async function findLedgers(files: File[]): Promise<(FileSet & { notes?: string[] })[]> {
  const folder = new Folder(files);
  const named: string[] = [];
  for (const [path, file] of folder.files) if (await isLedger(file)) named.push(path);
  if (named.length > MAX_FILES) return [{ parts: files, join: () => folder.bundle(named, 'The folder') }];
  const trees: string[][] = [];
  for (const path of named) trees.push(await folder.reach(path));

  const roots: string[][] = [];
  for (const tree of trees.sort((a, b) => b.length - a.length))
    if (!roots.some((root) => root.includes(tree[0] ?? ''))) roots.push(tree);
  const [whole, booked]: [string[][], string[][]] = [[], []];
  for (const tree of roots) {
    const texts = await Promise.all(tree.map((path) => folder.read(path).catch(() => '')));
    if (texts.some((text) => TRANSACTION.test(text))) booked.push(tree);
    if (tree.length > 1 || texts.some((text) => OPEN.test(text))) whole.push(tree);
  }
  const isLedgerAmong = booked.length === 0 || whole.some((tree) => booked.includes(tree) || tree.length > 1);
  const ledgers = whole.length > 0 && isLedgerAmong ? whole : [...booked, ...roots].slice(0, 1);
  return ledgers.map((paths) => ({
    parts: [...folder.files].flatMap(([path, file]) =>
      paths.includes(path) || !TASK_FILE.test(path) ? file : [],
    ),
    join: () => folder.bundle(paths, paths[0] ?? ''),
    notes: folder.notesOn(paths),
  }));
}
