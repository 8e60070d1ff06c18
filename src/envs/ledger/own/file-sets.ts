import { decodeFile } from '../../../common/decode.ts';
import { InputError } from '../../../core/errors.ts';
import type { FileSet } from '../../../core/pack.ts';
import { sum } from '../../../core/statistics.ts';
import type { LedgerFile } from '../engine/entries.ts';
import { resolveInclude } from '../engine/includes.ts';
import { checkSize } from '../engine/limits.ts';

export const BUNDLE = 'benchtop-books';
/** A line that only Beancount has. */
export const LEDGER =
  /^(?:\d{4}[-/]\d\d?[-/]\d\d?[ \t]+(?:open[ \t]+\S+:|(?:txn|[*!])[ \t]+")|include[ \t]+".*\.bean)/m;

const EXTENSION = /\.(?:beancount|bean)$/i;
const OTHER_EXTENSION = /\.(?:txt|ledger|org|bc)$/i;
const TASK_FILE = /\.jsonl?$/i;
const SNIFFED_BYTES = 65_536;
const INCLUDE = /^include[ \t]+"([^"\n]+)"/gm;
const OPEN = /^[\d/-]+[ \t]+open\s/m;

const pathOf = (file: File): string => (file.webkitRelativePath || file.name).replaceAll('\\', '/');

async function isLedger(file: File): Promise<boolean> {
  if (EXTENSION.test(file.name)) return true;
  return OTHER_EXTENSION.test(file.name) && LEDGER.test(await file.slice(0, SNIFFED_BYTES).text());
}

/** The dropped files by path, each read at most once. */
class Folder {
  readonly files: Map<string, File>;
  readonly #texts = new Map<string, string>();

  constructor(files: File[]) {
    this.files = new Map(files.map((file) => [pathOf(file), file]));
  }

  async read(path: string): Promise<string> {
    const file = this.files.get(path) as File;
    checkSize(path, 1, file.size);
    const text = this.#texts.get(path) ?? decodeFile(path, new Uint8Array(await file.arrayBuffer())).text;
    this.#texts.set(path, text);
    return text;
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
    return new File([JSON.stringify({ format: BUNDLE, files })], name);
  }
}

/**
 * A set for each ledger: a file that no other includes, with all that it does. The receipts, fragments and backups
 * that lie beside it count as parts too, so that they are left unread.
 */
export async function findFileSets(files: File[]): Promise<FileSet[]> {
  const folder = new Folder(files);
  const named: string[] = [];
  for (const [path, file] of folder.files) if (await isLedger(file)) named.push(path);
  checkSize('The folder', named.length, 0);
  const trees: string[][] = [];
  for (const path of named) trees.push(await folder.reach(path));

  const roots: string[][] = [];
  for (const tree of trees.sort((a, b) => b.length - a.length))
    if (!roots.some((root) => root.includes(tree[0] ?? ''))) roots.push(tree);
  const whole: string[][] = [];
  for (const tree of roots) {
    const texts = await Promise.all(tree.map((path) => folder.read(path).catch(() => '')));
    if (tree.length > 1 || texts.some((text) => OPEN.test(text))) whole.push(tree);
  }
  const ledgers = whole.length > 0 ? whole : roots.slice(0, 1);
  return ledgers.map((paths) => ({
    parts: [...folder.files].flatMap(([path, file]) =>
      paths.includes(path) || !TASK_FILE.test(path) ? file : [],
    ),
    join: () => folder.bundle(paths, paths[0] ?? ''),
  }));
}
