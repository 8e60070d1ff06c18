import { InputError } from '../../../core/errors.ts';
import { argumentValues } from '../../../core/tool.ts';
import type { CsvChoices } from '../../../lib/csv/choices.ts';
import { readGrid } from '../../../lib/csv/grid.ts';
import { sharedNotation } from '../../../lib/csv/notation.ts';
import { readTable } from '../../../lib/csv/table.ts';
import { shorten } from '../../../lib/words.ts';
import type { Authoring, Fields, Given, OwnTask } from '../../kit/authoring.ts';
import { listValues } from '../grader/values.ts';
import type { DbScene } from '../scene.ts';
import type { DbTask } from '../task.ts';
import { Findable, readTypedValue, unitsOn } from './answers.ts';
import { nameTable, toOwnTable } from './tables.ts';

const QUESTION = /^questions?$/i;

/** Questions from a sheet with the columns `question`, and `answer` or `sql`. */
export async function readQuestions(
  file: string,
  bytes: Uint8Array,
  choices: CsvChoices,
): Promise<{ tasks: Fields[]; notes: string[] }> {
  const { names, rows, notes } = await readGrid(file, bytes, choices, {
    isHeader: (cells) => cells.length > 1 && cells.some((cell) => QUESTION.test(cell)),
    prose: true,
  });
  const [request = -1, answer = -1, sql = -1] = [QUESTION, /^answers?$/i, /^sql$/i].map((wanted) =>
    names.findIndex((name) => wanted.test(name)),
  );
  if (request < 0 || (answer < 0 && sql < 0)) {
    throw new InputError(
      `${file} needs a column "question", and one named "answer" or "sql". It has: ${shorten(names.join(', '), 200)}.`,
    );
  }
  const tasks = rows.map(({ cells }) => ({
    request: cells[request] ?? '',
    answer: cells[answer] ?? '',
    sql: cells[sql] ?? '',
  }));
  return { tasks, notes };
}

/** Runs the teacher's SQL in the task's own world. What it returns, or what it changes, is what agents must match. */
async function deriveCheck(task: DbTask, solve: Given['solve']): Promise<DbTask['check']> {
  const [ran, answered] = (await solve(task)).log.steps;
  const printed = ran?.turn.observations?.[0]?.text ?? '';
  if (!printed.startsWith('[')) {
    const names = task.tables.map(({ name }) => name).join(', ');
    const hint = /^1146\b/.test(printed) ? `. Your tables: ${names}. You can rename them above.` : '';
    throw new InputError(`The SQL fails: ${printed}${hint}`);
  }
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
  if (printed === '[]') throw new InputError('The SQL returns no rows, and changes none.');
  throw new InputError(
    printed.endsWith(']') && !printed.endsWith('[TRUNCATED]')
      ? `The SQL returns ${shorten(printed, 80)}, which is not text, a number or a date. Cast it AS CHAR.`
      : 'The SQL returns more than an agent is shown. Ask for less.',
  );
}

async function build(id: string, fields: Fields, { tables, solve, warn }: Given): Promise<OwnTask> {
  const [request, sql] = [fields.request?.trim(), fields.sql?.trim()];
  const typed = (fields.answer ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (tables.length === 0) throw new InputError('Add a table first.');
  if (!request) throw new InputError('Write the question.');
  if (!sql && typed.length === 0) throw new InputError('Give the answer, or the SQL that finds it.');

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
    tables: tables.map(({ name, columns, rows }) => ({ name, columns, rows })),
    check: { kind: 'answer', answers: [] },
    solution: sql ? [{ thought: "This is the task's own SQL.", sql }] : [],
  };
  const derived = sql ? await deriveCheck(task, solve) : undefined;
  if (derived && derived.kind !== 'answer') {
    if (typed.length > 0)
      throw new InputError('The SQL changes data, so the task has no answer. Clear one of the two.');
    return { ...task, check: derived } as OwnTask;
  }

  const notation = sharedNotation(tables.map((table) => table.notation ?? {}));
  const findable = derived ? new Findable(derived.answers) : Findable.inCells(tables);
  const answers =
    derived && typed.length === 0
      ? derived.answers
      : typed.map((text) => readTypedValue(text, notation, findable));
  const unfound = derived ? [] : answers.filter((answer) => !findable.has(answer));
  if (unfound.length > 0)
    warn?.(
      `No cell holds ${listValues(unfound)}. If that is worked out from the cells, add the SQL that does it, to be sure. Several values go on a line each.`,
    );
  if (derived?.answers.includes('None') && !Findable.inCells(tables).has('None'))
    warn?.('The SQL returns NULL, an empty cell. The answers "None", "NULL" and "0" all count for that.');
  // Tables that were stored with no notation give the same task as they always did.
  const isKnown = tables.some((table) => table.notation);
  const units = unitsOn(typed);
  const reading = isKnown && { notation, ...(units.length > 0 && { units }) };
  return { ...task, check: { kind: 'answer', answers }, ...reading } as OwnTask;
}

export const authoring: Authoring = {
  label: 'Database: a CSV and questions',
  fields: [
    { name: 'request', label: 'Question', hint: 'or a change to make', sample: 'Which pet is the oldest?' },
    {
      name: 'sql',
      label: 'SQL that solves it',
      hint: 'its result becomes the answer',
      sample: 'SELECT name FROM pets ORDER BY age DESC LIMIT 1',
    },
    { name: 'answer', label: 'Answer', hint: 'if you give no SQL; one value a line', sample: 'Biscuit' },
  ],
  async readTable(name, bytes, choices) {
    const read = await readTable(name, bytes, choices);
    return { table: toOwnTable(name, read), notes: read.notes };
  },
  nameTable,
  fromCsv: {
    label: 'Add questions from a file',
    hint: 'Or drop a CSV with the columns question, and answer or sql.',
    read: readQuestions,
  },
  build,
  describe(task) {
    const { check } = task as DbTask;
    return check.kind === 'answer' ? `Agents must answer ${listValues(check.answers)}.` : '';
  },
};
