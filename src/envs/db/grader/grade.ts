import { shorten } from '../../../common/words.ts';
import type { Table } from '../mysql/database.ts';
import type { Difference } from '../scene.ts';
import { tableHash } from '../table-hash.ts';
import type { DbTask } from '../task.ts';
import { describeDifferences, findDifferences, findLoss } from './differences.ts';
import { builtInAccepts, fcAccepts } from './fc-answer.ts';
import { paperAccepts } from './paper-answer.ts';

export interface Verdict {
  passed: boolean;
  reason: string;
  differences?: Difference[];
}

const ACCEPTS = { 'v0.2': paperAccepts, fc: fcAccepts, 'built-in': builtInAccepts };
const RIGHT_TABLES: Verdict = { passed: true, reason: 'The data is as it should be.' };

export function gradeAnswer({ release }: DbTask, answer: unknown, labels: string[]): Verdict {
  const given = shorten(typeof answer === 'string' ? answer.trim() : JSON.stringify(answer), 200) || 'empty';
  if (ACCEPTS[release](answer, labels)) return { passed: true, reason: `The answer ${given} is right.` };

  const reason = `The answer was ${given}, but ${JSON.stringify(labels)} was expected.`;
  const nearMiss = ' The values agree, but this grader wants them in a list, quoted and spelled exactly so.';
  return { passed: false, reason: builtInAccepts(answer, labels) ? reason + nearMiss : reason };
}

/** Upstream's hash of the task's table as it now stands. */
export function hashOf({ tables: [original] }: DbTask, found: Table[]): string | null {
  const table = found.find(({ name }) => name === original?.name);
  return tableHash(table, original?.columns.map(({ name }) => name) ?? []);
}

function compareTables(task: DbTask, wanted: Table[], found: Table[]): Verdict {
  const loss = findLoss(wanted, found);
  if (loss) return { passed: false, reason: loss };
  const differences = findDifferences(wanted, found);
  if (differences.length === 0) return RIGHT_TABLES;
  const untouched = findDifferences(task.tables, found).length === 0 ? 'Nothing was changed. ' : '';
  return { passed: false, reason: untouched + describeDifferences(differences), differences };
}

function trimmed(tables: Table[]): Table[] {
  return tables.map((table) => ({
    ...table,
    rows: table.rows.map((row) => row.map((cell) => cell?.trim() ?? null)),
  }));
}

export function gradeTables(task: DbTask, changed: Table[], found: Table[]): Verdict {
  const [tables, now] = task.untidy ? [trimmed(task.tables), trimmed(found)] : [task.tables, found];
  const wanted = [...changed, ...tables.filter(({ name }) => changed.every((table) => table.name !== name))];
  return compareTables({ ...task, tables }, wanted, now);
}

/** Only the hash decides. `solve` gives the tables after the task's own SQL, which can show what is wrong. */
export async function gradeHash(
  task: DbTask,
  hash: string,
  found: Table[],
  solve: () => Promise<Table[]>,
): Promise<Verdict> {
  if (hashOf(task, found) === hash) return RIGHT_TABLES;
  const solved = await solve();
  const explained = hashOf(task, solved) === hash ? compareTables(task, solved, found) : undefined;
  if (explained?.passed === false) return explained;
  return {
    passed: false,
    reason: findLoss(task.tables, found) ?? "The table's hash is not the expected one.",
  };
}
