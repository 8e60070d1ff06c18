import { parseLiteral } from '../../lib/python/literal.ts';
import { str, toList } from '../../lib/python/value.ts';
import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import { callTo, type Call } from '../../core/tool.ts';
import { solveTariff } from '../kit/tariff.ts';
import { COLUMNS } from '../kit/tariff/shipments.ts';
import { unwrapValues } from './grader/printed.ts';
import { RELEASES } from './release.ts';
import type { DbTask } from './task.ts';
import { commitFinalAnswer, executeSql } from './tools.ts';

const PLACEHOLDER = /\{(\w+)\}/g;
const NUMBER = /^-?\d+(?:\.\d+)?$/;

export function sqlValue(value: string | number): string {
  return NUMBER.test(String(value)) ? String(value) : `'${String(value).replaceAll("'", "''")}'`;
}

export function sqlName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

export function cellsOf(observation = ''): string[] {
  const rows = toList(parseLiteral(unwrapValues(observation))) ?? [];
  return rows.flatMap((row) => toList(row) ?? []).map(str);
}

/**
 * For a built-in task the solver is told the SQL to run, but not what it returns. An empty `check` tells it that the
 * request is for a change, and is not a question.
 */
export function forSolver({ release, solution, check, tariff }: DbTask): Partial<DbTask> | undefined {
  if (tariff) return { tariff };
  if (!RELEASES[release].generated) return undefined;
  return check.kind === 'answer' ? { solution } : { solution, check: { kind: 'tables', tables: [] } };
}

/**
 * Runs the task's solution, feeding each result into the later statements, and answers with the last result.
 * Official questions come with no SQL that can be trusted, so for those it answers with the label in `check`.
 */
export function* solve({ solution = [], check, tariff }: Partial<DbTask>): Solver {
  if (tariff) {
    const total = yield* solveTariff(tariff, (skip, count) =>
      callTo(executeSql, {
        query: `SELECT CONCAT_WS(',', ${COLUMNS.join(', ')}) FROM shipments ORDER BY id LIMIT ${count} OFFSET ${skip};`,
      }),
    );
    return void (yield {
      thought: 'That is their total.',
      calls: [callTo(commitFinalAnswer, { answers: [total] })],
    });
  }
  const seen = new Map<string, string>();
  let cells: string[] = [];
  for (const { thought, sql, name } of solution) {
    const query = sql.replace(PLACEHOLDER, (whole, key: string) => seen.get(key) ?? whole);
    const { observations } = yield { thought, calls: [callTo(executeSql, { query })] };
    cells = cellsOf(observations?.[0]?.text);
    if (name) seen.set(name, cells.map(sqlValue).join(', '));
  }
  const [thought, answers] =
    check?.kind === 'answer'
      ? ["This answer is copied from the task's label.", check.answers]
      : !check
        ? ['That result is the answer.', cells]
        : ['The change is made.', ['done']];
  yield { thought, calls: [callTo(commitFinalAnswer, { answers })] };
}

/** Looks at a random column, or answers with a random cell. */
export function randomCall({ tables }: DbTask, random: Random): Call {
  const { name, columns, rows } = random.pick(tables);
  if (random.chance(0.3)) {
    return callTo(commitFinalAnswer, {
      answers: random.sample(rows.flat(), 1).map((cell) => cell ?? 'NULL'),
    });
  }
  const column = random.sample(columns, 1).map((chosen) => sqlName(chosen.name))[0] ?? '*';
  const selected = random.pick([column, `COUNT(${column})`, `MAX(${column})`]);
  return callTo(executeSql, { query: `SELECT ${selected} FROM ${sqlName(name)};` });
}
