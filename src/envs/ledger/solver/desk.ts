import type * as z from 'zod/mini';
import type { Move } from '../../../core/environment.ts';
import { callTo, type Tool } from '../../../core/tool.ts';
import type { Turn } from '../../../core/world.ts';
import type { Item } from '../world/books.ts';
import { accountsOf } from '../../../engines/beancount/entries.ts';
import { loadText } from '../../../engines/beancount/load.ts';
import { POLICY } from '../task.ts';
import { appendEntries, deleteEntry, findEntries, readFile, replaceEntry } from '../tools.ts';

export type Steps<Result = void> = Generator<Move, Result, Turn>;

interface Search {
  account?: string;
  text?: string;
  from?: string;
  to?: string;
}

/** Reads entries as the tools show them, each by itself. */
function readItems(shown: string): Item[] {
  return shown.split(/^; (?=e\d+\n)/m).flatMap((piece) => {
    const [, id, text = ''] = /^(e\d+)\n([^]*)/.exec(piece.trimEnd()) ?? [];
    const [entry] = loadText(text).entries;
    return id && entry ? [{ id, text, entry }] : [];
  });
}

/** How the reference solver uses the tools. It knows only what the opening message and the tools have shown. */
export class Desk {
  readonly #files: Map<string, string>;
  /** The whole ledger, for as long as the copy in the opening message is up to date. */
  #ledger?: Item[];
  #policy = '';

  constructor(opening: string) {
    const shown = [...opening.matchAll(/<file path="(.+)">\n([^]*?)\n<\/file>/g)];
    this.#files = new Map(shown.map(([, path = '', text = '']) => [path, text]));
    this.#ledger = shown.length > 0 ? readItems(shown.at(-1)?.[2] ?? '') : undefined;
  }

  get lockDate(): string {
    return /on or before ([\d-]+)/.exec(this.#policy)?.[1] ?? '';
  }

  /** The account that the policy gives for some words. If several of its names occur in them, the longest decides. */
  accountFor(words: string): string | undefined {
    return [...this.#policy.matchAll(/^- (.+): (\S+)$/gm)]
      .filter(([, name = '']) => words.toLowerCase().includes(name.toLowerCase()))
      .sort((a, b) => (b[1]?.length ?? 0) - (a[1]?.length ?? 0))[0]?.[2];
  }

  *use<Shape extends z.ZodMiniObject>(
    thought: string,
    tool: Tool<Shape>,
    args: z.infer<Shape>,
  ): Steps<string> {
    const { observations } = yield { thought, calls: [callTo(tool, args)] };
    return observations?.[0]?.text ?? '';
  }

  *readPolicy(): Steps {
    this.#policy = yield* this.read(POLICY);
  }

  *read(path: string): Steps<string> {
    const shown = this.#files.get(path);
    return (
      shown ??
      (yield* this.use(`I need to know what ${path} says.`, readFile, { path })).replace(/^\d+\| ?/gm, '')
    );
  }

  /** Reads a long file page by page. */
  *readAll(path: string): Steps<string> {
    const lines: string[] = [];
    for (let total = 1; lines.length < total;) {
      const page = yield* this.use(`I read on in ${path}.`, readFile, { path, from_line: lines.length + 1 });
      lines.push(...[...page.matchAll(/^\d+\| ?(.*)$/gm)].map(([, line = '']) => line));
      total = Number(/^The file has ([\d,]+) lines/m.exec(page)?.[1]?.replace(',', '') ?? 0);
    }
    return lines.join('\n');
  }

  *find(thought: string, search: Search): Steps<Item[]> {
    const { account, text = '', from = '', to = '9999' } = search;
    if (!this.#ledger) return readItems(yield* this.use(thought, findEntries, search));
    return this.#ledger.filter(
      ({ entry, text: written }) =>
        (entry.date ?? '') >= from &&
        (entry.date ?? '') <= to &&
        written.toLowerCase().includes(text.toLowerCase()) &&
        (!account || accountsOf(entry).includes(account)),
    );
  }

  /** Appends, replaces or deletes, and gives the reply. */
  *write(thought: string, id: string | undefined, text: string): Steps<string> {
    this.#ledger = undefined;
    if (!id) return yield* this.use(thought, appendEntries, { text });
    return yield* text
      ? this.use(thought, replaceEntry, { id, text })
      : this.use(thought, deleteEntry, { id });
  }
}
