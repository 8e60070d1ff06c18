import { MAX_PACK_BYTES } from '../../../common/limits.ts';
import { count } from '../../../common/words.ts';
import { InputError, isNamed } from '../../../core/errors.ts';
import type { FileSet, TextFile } from '../../../core/pack.ts';
import type { ToolboxTask } from '../task.ts';
import { toPackFile, toTasks, workIn, type OwnWork } from './own-tasks.ts';
import { guessMapping, readTaskTable } from './task-table.ts';

/** Task files whose columns need no mapping, as they are named like a request and an answer. */

const TASK_FILE = /\.(?:jsonl?|[ct]sv|xlsx)$/i;
const MAY_NAME_ATTACHMENTS = /^PK|attachment|file|附件|文件|\ufffd/i;
const SNIFFED_BYTES = 2 ** 14;

interface Recognised {
  work: OwnWork[];
  tasks(): Promise<ToolboxTask[]>;
}

async function recognise(name: string, bytes: Uint8Array, files: File[]): Promise<Recognised | undefined> {
  if (!TASK_FILE.test(name)) return undefined;
  const table = await readTaskTable(name, bytes).catch((error: unknown) => {
    if (!isNamed(error, 'InputError')) throw error;
  });
  const mapping = guessMapping(table?.columns ?? []);
  if (!table || !mapping.request || !mapping.answer) return undefined;
  const work = workIn(table, mapping, files);
  const blank = table.records.length - work.length;
  return {
    work,
    async tasks() {
      if (blank > 0)
        throw new InputError(`${name}: "${mapping.request}" is empty in ${count(blank, 'row')}.`);
      return toTasks(work, false);
    },
  };
}

export async function readUpstream({ name, text }: TextFile): Promise<ToolboxTask[] | undefined> {
  return (await recognise(name, new TextEncoder().encode(text), []))?.tasks();
}

/** A workbook, or a CSV file in another encoding. JSON must be Unicode. */
export async function readUpstreamBinary(
  name: string,
  bytes: Uint8Array,
): Promise<ToolboxTask[] | undefined> {
  return /\.jsonl?$/i.test(name) ? undefined : (await recognise(name, bytes, []))?.tasks();
}

/** Each such file with the attachments that it names. */
export async function findFileSets(files: File[]): Promise<FileSet[]> {
  const sets: FileSet[] = [];
  for (const file of files.length > 1 ? files : []) {
    if (!TASK_FILE.test(file.name) || file.size > MAX_PACK_BYTES) continue;
    if (!MAY_NAME_ATTACHMENTS.test(await file.slice(0, SNIFFED_BYTES).text())) continue;
    const found = await recognise(file.name, new Uint8Array(await file.arrayBuffer()), files);
    const attached = found?.work
      .flatMap(({ attachments }) => attachments)
      .filter((source) => typeof source !== 'string');
    if (found && attached?.length)
      sets.push({ parts: [file, ...attached], join: async () => toPackFile(file.name, await found.tasks()) });
  }
  return sets;
}
