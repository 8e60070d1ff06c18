import { InputError, isNamed, messageOf } from '../../core/errors.ts';
import { sameJson } from '../../core/json.ts';
import { MAX_PACK_BYTES } from '../../lib/limits.ts';
import { headOf } from '../../lib/json-entries.ts';
import { count, shorten } from '../../lib/words.ts';
import { claim, withNotes, type Claim, type FoundPack, type Offer } from '../kit/import.ts';
import type { TaskTable } from './own/task-table.ts';

const TASK_FILE = /\.(?:jsonl?|[ct]sv|xlsx)$/i;

/** Claims a table whose columns are named like a request and an answer, with the attachments that it names. */
async function importTable(file: File, files: File[], { textOf, stored }: Offer): Promise<Claim[]> {
  const [
    { guessMapping, namesTaskColumns, readTaskTable },
    { notesOnFiles, notesOnGrading, packOf, toTasks, workIn },
  ] = await Promise.all([import('./own/task-table.ts'), import('./own/own-tasks.ts')]);
  const { name } = file;
  // Among other files, a table may be an attachment or a bank's statement. Alone, it can only be meant as tasks.
  const isMeant = files.length === 0 && /\.[ct]sv$/i.test(name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let table: TaskTable;
  try {
    // A stored file keeps the rows that its runs were played on, which are those of a sheet.
    table = await readTaskTable(name, bytes, stored ? 'as a sheet' : {});
  } catch (error) {
    if (!isNamed(error, 'InputError')) throw error;
    const isTable = isMeant && (await textOf(file)) !== undefined;
    return isTable || namesTaskColumns(await headOf(file))
      ? [{ files: [file], problem: messageOf(error) }]
      : [];
  }
  const mapping = guessMapping(table.columns);
  if (!mapping.request || !mapping.answer) {
    if (!isMeant && !(files.length === 0 && mapping.request)) return [];
    // A run file has a field `task` too. It has no text here, and is refused as what it is.
    if (/\.jsonl?$/i.test(name) && !(await textOf(file))) return [];
    const lacking = mapping.request ? '"answer"' : mapping.answer ? '"question"' : '"question" or "answer"';
    const problem = `${name} has no column named like ${lacking}. It has: ${shorten(table.columns.join(', '), 200)}. Rename the columns, or say which is which under "Bring your own work".`;
    return [{ files: [file], problem }];
  }

  const work = workIn(table, mapping, files);
  const attached = work
    .flatMap(({ attachments }) => attachments)
    .filter((source) => typeof source !== 'string');
  return claim([file, ...attached], async () => {
    const blank = table.records.length - work.length;
    if (blank > 0) throw new InputError(`${name}: "${mapping.request}" is empty in ${count(blank, 'row')}.`);
    const tasks = await toTasks(work, false);
    const asStored = await readTaskTable(name, bytes, 'as a sheet').catch(() => undefined);
    const canStandAlone = attached.length === 0 && sameJson(asStored?.records, table.records);
    const pack = canStandAlone ? { tasks, file } : { tasks, file: packOf(name, tasks), ids: [name] };
    return [
      withNotes<FoundPack>(pack, [
        ...new Set([
          ...(await notesOnFiles([file, ...attached])),
          ...(table.notes ?? []),
          ...notesOnGrading(work),
        ]),
      ]),
    ];
  });
}

export async function importFiles(offer: Offer): Promise<Claim[]> {
  const { files } = offer;
  const claims: Claim[] = [];
  for (const file of files.filter(({ name, size }) => TASK_FILE.test(name) && size <= MAX_PACK_BYTES))
    claims.push(...(await importTable(file, files.length > 1 ? files : [], offer)));
  return claims;
}
