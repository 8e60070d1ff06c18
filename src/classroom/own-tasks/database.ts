import { readGrid } from '../../common/csv/grid.ts';
import type { CsvChoices } from '../../common/csv/choices.ts';
import { readNumber } from '../../common/csv/numbers.ts';
import type { CsvColumn, CsvTable } from '../../common/csv/table.ts';
import { count, shorten } from '../../common/words.ts';
import { InputError } from '../../core/errors.ts';
import { argumentValues } from '../../core/tool.ts';
import type { DbScene } from '../../envs/db/scene.ts';
import type { DbTask } from '../../envs/db/task.ts';
import { reference } from '../../models/stand-ins/reference.ts';
import { playAs, prove, type Proof } from './pack.ts';

export type OwnTable = DbTask['tables'][number];

/** It needs SQL, an answer, or both. */
export interface Question {
  request: string;
  sql: string;
  /** One value a line. */
  answer: string;
}

const MAX_ROWS = 5000;
const MAX_COLUMNS = 100;
/** More digits than this lose precision in the engine, and are an identifier anyway. */
const MAX_DIGITS = 15;

/** A name that SQL takes without quoting, unless it is a keyword. */
function sqlIdentifier(text: string, fallback: string): string {
  const name = text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 50);
  return /^\d/.test(name) ? `${fallback}_${name}` : name || fallback;
}

function sqlType({ kind, values }: CsvColumn): string {
  const given = values.filter((value) => value !== null);
  if (kind === 'date') return given.some((value) => value.includes(':')) ? 'datetime' : 'date';
  if (kind === 'text') return 'text';
  const [whole = 0, scale = 0] = [0, 1].map((part) =>
    Math.max(...given.map((value) => value.replace('-', '').split('.')[part]?.length ?? 0)),
  );
  if (whole + scale > MAX_DIGITS) return scale > 0 ? 'double' : 'text';
  return scale > 0 ? `decimal(${Math.max(whole + scale, 12)},${scale})` : whole > 9 ? 'bigint' : 'int';
}

export function toOwnTable(file: string, { columns }: CsvTable): OwnTable {
  const length = columns[0]?.values.length ?? 0;
  if (length > MAX_ROWS || columns.length > MAX_COLUMNS) {
    throw new InputError(
      `${file} has ${count(length, 'row')} and ${count(columns.length, 'column')}. The limits are ${count(MAX_ROWS, 'row')} and ${MAX_COLUMNS} columns.`,
    );
  }
  const names: string[] = [];
  for (const column of columns) {
    const base = sqlIdentifier(column.name, 'column');
    let name = base;
    for (let number = 2; names.includes(name); number++) name = `${base}_${number}`;
    names.push(name);
  }
  return {
    name: sqlIdentifier(file.replace(/\.\w+$/, ''), 'data'),
    columns: columns.map((column, index) => ({ name: names[index] as string, type: sqlType(column) })),
    rows: Array.from({ length }, (_, row) => columns.map(({ values }) => values[row] ?? null)),
  };
}

/** Questions from a sheet with the columns `question`, and `answer` or `sql`. */
export function readQuestions(file: string, bytes: Uint8Array, choices: CsvChoices): Question[] {
  const { names, rows } = readGrid(file, bytes, choices);
  const [request = -1, answer = -1, sql = -1] = [/^questions?$/i, /^answers?$/i, /^sql$/i].map((wanted) =>
    names.findIndex((name) => wanted.test(name)),
  );
  if (request < 0 || (answer < 0 && sql < 0)) {
    throw new InputError(
      `${file} needs a column "question", and one named "answer" or "sql". It has: ${shorten(names.join(', '), 200)}.`,
    );
  }
  return rows.map(({ cells }) => ({
    request: cells[request] ?? '',
    answer: cells[answer] ?? '',
    sql: cells[sql] ?? '',
  }));
}

/** The grader drops commas from numbers, which would turn a typed 3,5 into 35. */
function readAnswer(text: string): string {
  const [withDot, withComma] = [readNumber(text, '.'), readNumber(text, ',')];
  if (!text.includes(',') || withComma === undefined) return text;
  if (withDot === undefined) return withComma;
  throw new InputError(
    `The answer ${text} could be ${withDot} or ${withComma}. Write the one that you mean.`,
  );
}

/** Runs the teacher's SQL in the task's own world. What it returns, or what it changes, is what agents must match. */
async function deriveCheck(task: DbTask, signal: AbortSignal): Promise<DbTask['check']> {
  const [ran, answered] = (await playAs(reference, 'db', task, signal)).log.steps;
  const printed = ran?.turn.observations?.[0]?.text ?? '';
  if (!printed.startsWith('[')) throw new InputError(`The SQL fails: ${printed}`);
  const changed = (ran?.turn.scene as DbScene | undefined)?.tables;
  if (changed?.some(({ rows, total }) => rows.length < total))
    throw new InputError('A task that changes data needs tables of at most 500 rows.');
  if (changed)
    return { kind: 'tables', tables: changed.map(({ name, columns, rows }) => ({ name, columns, rows })) };

  const answers =
    answered?.action.calls
      .flatMap((call) => argumentValues(call) ?? [])
      .flat()
      .map(String) ?? [];
  if (answers.length > 0) return { kind: 'answer', answers };
  throw new InputError(
    printed === '[]'
      ? 'The SQL returns no rows, and changes none.'
      : 'The SQL returns more than an agent is shown. Ask for less.',
  );
}

export async function buildDbTask(
  id: string,
  tables: OwnTable[],
  question: Question,
  signal: AbortSignal,
): Promise<Proof> {
  const [request, sql] = [question.request.trim(), question.sql.trim()];
  const answers = question.answer
    .split('\n')
    .map((line) => readAnswer(line.trim()))
    .filter(Boolean);
  if (tables.length === 0) throw new InputError('Add a table first.');
  if (!request) throw new InputError('Write the question.');
  if (!sql && answers.length === 0) throw new InputError('Give the answer, or the SQL that finds it.');

  const about = tables.map(
    ({ name, columns }) =>
      `The table ${name} has the columns ${columns.map((column) => column.name).join(', ')}.`,
  );
  const task: DbTask = {
    id,
    title: shorten(request, 200),
    release: 'built-in',
    request: [request, ...about].join('\n'),
    database: 'data',
    tables,
    check: { kind: 'answer', answers },
    solution: sql ? [{ thought: "This is the task's own SQL.", sql }] : [],
  };
  const derived = sql ? await deriveCheck(task, signal) : task.check;
  return prove('db', { ...task, check: answers.length > 0 ? task.check : derived } as DbTask, signal);
}
