import * as z from 'zod/mini';
import { parseRecord } from '../../../lib/json-records.ts';
import { count } from '../../../lib/words.ts';
import { check } from '../../../core/check.ts';
import { InputError } from '../../../core/errors.ts';
import type { TextFile } from '../../../core/pack.ts';
import { Books } from '../world/books.ts';
import { showError } from '../world/reading.ts';
import { fileSchema, type LedgerTask } from '../task.ts';
import { isBundle } from './folder.ts';
import { makeTasks } from './make-tasks.ts';
import { firstString, payeeOrNarration } from './payments.ts';

const MAX_LISTED = 200;

const bundleSchema = z.object({
  files: z.array(fileSchema).check(z.minLength(1)),
  byNarration: z.optional(z.boolean()),
});

function contentOf({ name, text }: TextFile): z.infer<typeof bundleSchema> {
  if (isBundle(text)) return check(bundleSchema, parseRecord({ place: name, source: text }), name);
  return { files: [{ path: name, text }], byNarration: true };
}

/** Each note is a sentence, and may have a list in its further lines. */
function notesOn({ ledger, errors }: Books): string[] {
  const plugins = ledger.entries.flatMap((entry) => (entry.type === 'plugin' ? entry.name : []));
  const listed = errors.slice(0, MAX_LISTED).map((error) => showError({ ...error, id: undefined }));
  const rest = errors.length > MAX_LISTED ? [`and ${errors.length - MAX_LISTED} more`] : [];
  return [
    plugins.length > 0 &&
      `Plugins are not run: ${plugins.join(', ')}. What they would add or check is left out, which may show as errors.`,
    errors.some(({ kind }) => kind === 'include') &&
      'An include could not be followed. Give the whole folder, with all the files of the ledger in it.',
    errors.length > 0 &&
      [
        `The ledger has ${count(errors.length, 'error')} of its own. No task is made of a faulty entry, and no agent has to mend one.`,
        ...listed,
        ...rest,
      ].join('\n'),
  ].filter((note) => note !== false);
}

/** Tasks from a user's ledger: one file of Beancount, or a folder's files as `findLedgers` has joined them. */
export function readBooks(file: TextFile): { tasks: LedgerTask[]; notes: string[] } {
  const content = contentOf(file);
  const files = content.files.map(({ path, text }) => ({ path, text: text.replace(/\r\n?/g, '\n') }));
  const books = Books.open(files);
  const notes = notesOn(books);
  const tasks = makeTasks(books, notes, content.byNarration ? payeeOrNarration : firstString);
  if (tasks.length > 0) return { tasks, notes };
  const cause = `${file.name} has no transaction that a task can be made of. That takes one with a payee or narration, two postings in one currency, and no error.`;
  throw new InputError([cause, ...notes.map((note) => note.split('\n').slice(0, 11).join('\n'))].join('\n'));
}
