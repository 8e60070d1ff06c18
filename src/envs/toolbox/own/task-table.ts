import { readSheets } from '../../../engines/files/sheets.ts';
import { kindOf } from '../../../engines/files/kind.ts';
import type { CsvChoices } from '../../../lib/csv/choices.ts';
import { readGrid } from '../../../lib/csv/grid.ts';
import { refuseDataFormat } from '../../../lib/data-formats.ts';
import { MAX_PACK_BYTES } from '../../../lib/limits.ts';
import { decodeFile } from '../../../lib/decode.ts';
import { jsonRecords, parseRecord } from '../../../lib/json-records.ts';
import { InputError } from '../../../core/errors.ts';
import { isRecord, parseJson } from '../../../core/json.ts';
import { quoteLongNumbers } from './long-numbers.ts';

/** A user's file of tasks, before anyone has said what its columns mean. */
export interface TaskTable {
  columns: string[];
  records: Record<string, unknown>[];
  /** Sentences for the user on how a CSV file was read. */
  notes?: string[];
}

export const ROLES = ['request', 'answer', 'attachments', 'id', 'group'] as const;
export type Mapping = Partial<Record<(typeof ROLES)[number], string>>;

/** The likeliest names first. */
const NAMES: Record<keyof Mapping, string[]> = {
  request: [
    'request',
    'question',
    'query',
    'prompt',
    'instruction',
    'problem',
    'task',
    'input',
    '问题',
    '题目',
    '任务',
  ],
  answer: [
    'answer',
    'finalanswer',
    'reference',
    'referenceanswer',
    'groundtruth',
    'expected',
    'gold',
    'target',
    '答案',
    '参考答案',
    'expectedoutput',
    'expectedanswer',
    'expectedresult',
    'correctanswer',
    'rightanswer',
    'goldanswer',
    'ideal',
  ],
  attachments: [
    'attachments',
    'attachment',
    'files',
    'file',
    'filename',
    'filenames',
    'filepath',
    'filepaths',
    '附件',
    '文件',
  ],
  id: ['id', 'taskid', 'questionid', 'uid', '编号'],
  group: ['scenario', 'category', 'group', 'tasktype', 'type', '场景', '类别'],
};
const TITLE_ROWS = 5;

/** Nested fields become columns such as `meta.answer`. */
function flatten(record: Record<string, unknown>, prefix = ''): [string, unknown][] {
  return Object.entries(record).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) && !prefix ? [[key, value], ...flatten(value, `${key}.`)] : [[prefix + key, value]],
  );
}

function fromJson(name: string, source: string): TaskTable {
  const text = quoteLongNumbers(source);
  const whole = parseJson(text);
  // The list may be wrapped, as in {"data": [...]}.
  const isWrapper = isRecord(whole) && !guessMapping(Object.keys(whole)).request;
  const wrapped = isWrapper
    ? Object.values(whole).find((value) => Array.isArray(value) && value.some(isRecord))
    : undefined;
  const values = (wrapped as unknown[] | undefined) ?? jsonRecords({ name, text }).map(parseRecord);
  const records = values.filter(isRecord).map((record) => Object.fromEntries(flatten(record)));
  return { columns: [...new Set(records.flatMap(Object.keys))], records };
}

const isHeader = (cells: string[]): boolean =>
  cells.filter(Boolean).length > 1 && guessMapping(cells).request !== undefined;

function fromCells(header: string[], body: string[][]): TaskTable {
  const columns = header.map((name, index) =>
    name && header.indexOf(name) === index ? name : `column ${index + 1}`,
  );
  return {
    columns,
    records: body.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))),
  };
}

function fromSheet(all: string[][]): TaskTable {
  const rows = all.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
  const top = rows.slice(0, TITLE_ROWS);
  const header = top.find(isHeader) ?? top.find((row) => row.filter(Boolean).length > 1) ?? top[0] ?? [];
  const body = rows.slice(rows.indexOf(header) + 1).filter((row) => row.join() !== header.join());
  return fromCells(header, body);
}

/** Takes each row as it comes, and passes over cells that have no column. */
async function readAsSheet(name: string, bytes: Uint8Array): Promise<TaskTable> {
  return fromSheet((await readSheets(name, bytes))[0]?.rows ?? []);
}

async function read(name: string, bytes: Uint8Array, choices: CsvChoices | 'as a sheet'): Promise<TaskTable> {
  refuseDataFormat(name, bytes);
  if (kindOf(bytes)) return readAsSheet(name, bytes);
  const { text } = await decodeFile(name, bytes);
  if (/\.jsonl?$/i.test(name) || /^\s*[[{]/.test(text)) return fromJson(name, text);
  if (choices === 'as a sheet') return readAsSheet(name, bytes);
  const { names, rows, notes } = await readGrid(name, bytes, choices, {
    isHeader,
    prose: true,
    maxBytes: MAX_PACK_BYTES,
  });
  return {
    ...fromCells(
      names,
      rows.map(({ cells }) => cells),
    ),
    notes,
  };
}

/** Reads JSON, JSON Lines, CSV or the first sheet of a workbook. Read as a sheet, a CSV file loses no row and is never refused. */
export async function readTaskTable(
  name: string,
  bytes: Uint8Array,
  choices: CsvChoices | 'as a sheet' = {},
): Promise<TaskTable> {
  const table = await read(name, bytes, choices);
  if (table.records.length === 0) throw new InputError(`${name} has no rows of tasks.`);
  return table;
}

/** Whether the start of a file that cannot be read names the columns of a task file. */
export function namesTaskColumns(head: string): boolean {
  const { request, answer } = guessMapping(
    head.split(/\r\n?|\n/, 2 * TITLE_ROWS).flatMap((line) => line.split(/[,;\t|"]/)),
  );
  return Boolean(request && answer);
}

export function guessMapping(columns: string[]): Mapping {
  const plain = (column: string): string => column.toLowerCase().replace(/^.*\.|[\s_-]/g, '');
  const guesses = ROLES.map((role) => [
    role,
    NAMES[role].flatMap((name) => columns.filter((column) => plain(column) === name))[0],
  ]);
  return Object.fromEntries(guesses.filter(([, column]) => column)) as Mapping;
}
