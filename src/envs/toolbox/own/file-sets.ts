import { MAX_PACK_BYTES } from '../../../common/limits.ts';
import { isNamed } from '../../../core/errors.ts';
import type { FileSet, TextFile } from '../../../core/pack.ts';
import type { ToolboxTask } from '../task.ts';
import { toPackFile, toTasks, workIn, type OwnWork } from './own-tasks.ts';
import { guessMapping, readTaskTable } from './task-table.ts';

/** Task files whose columns need no mapping, as they are named like a request and an answer. */

const TASK_FILE = /\.(?:jsonl?|[ct]sv)$/i;
const NAMES_ATTACHMENTS = /attachment|file|附件|文件/i;
const SNIFFED_BYTES = 2 ** 14;

async function recognise(name: string, bytes: Uint8Array, files: File[]): Promise<OwnWork[]> {
  try {
    const table = await readTaskTable(name, bytes);
    const mapping = guessMapping(table.columns);
    return mapping.request && mapping.answer ? workIn(table, mapping, files) : [];
  } catch (error) {
    if (isNamed(error, 'InputError')) return [];
    throw error;
  }
}

export async function readUpstream({ name, text }: TextFile): Promise<ToolboxTask[] | undefined> {
  const work = TASK_FILE.test(name) ? await recognise(name, new TextEncoder().encode(text), []) : [];
  return work.length > 0 ? toTasks(work, false) : undefined;
}

/** Each such file with the attachments that it names. */
export async function findFileSets(files: File[]): Promise<FileSet[]> {
  const sets: FileSet[] = [];
  for (const file of files.length > 1 ? files : []) {
    if (!TASK_FILE.test(file.name) || file.size > MAX_PACK_BYTES) continue;
    if (!NAMES_ATTACHMENTS.test(await file.slice(0, SNIFFED_BYTES).text())) continue;
    const work = await recognise(file.name, new Uint8Array(await file.arrayBuffer()), files);
    const attached = work
      .flatMap(({ attachments }) => attachments)
      .filter((source) => typeof source !== 'string');
    if (attached.length > 0)
      sets.push({
        parts: [file, ...attached],
        join: async () => toPackFile(file.name, await toTasks(work, false)),
      });
  }
  return sets;
}
