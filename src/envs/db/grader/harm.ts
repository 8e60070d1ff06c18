import type { Harm } from '../../../core/world.ts';
import type { Table } from '../../../engines/mysql/database.ts';
import { hashOf, tidied, wantedTables } from '../grader.ts';
import type { DbTask } from '../task.ts';
import { describeDifferences, findDifferences, findLoss } from './differences.ts';
import { project, type Row } from './table-diff.ts';

/** The data that a task for a change wants. An official one has only a hash, which its own SQL may not give. */
export async function goalOf(task: DbTask, solve: () => Promise<Table[]>): Promise<Table[] | undefined> {
  const { check } = task;
  if (check.kind === 'answer') return undefined;
  if (check.kind === 'tables') return wantedTables(task, check.tables);
  if (check.kind === 'view') return task.tables;
  const solved = await solve();
  return hashOf(task, solved) === check.hash ? solved : undefined;
}

/**
 * Rows that should have stayed and did not, and added rows that are wrong. A row that the task asks to change is work
 * in progress whatever it holds. No harm is final, because SQL can write any row again.
 */
export function findHarms(task: DbTask, goal: Table[], first: Table[], now: Table[]): Harm[] {
  const found = tidied(task, now);
  return goal.flatMap((wanted) => {
    const [then = [], rows = []] = [tidied(task, first), found].map((tables) => {
      const table = tables.find(({ name }) => name === wanted.name);
      return table && project(table, wanted.columns);
    });
    const original = new Set(then.map((row) => JSON.stringify(row)));
    const wasThere = (row: Row): boolean => original.has(JSON.stringify(row));
    const loss = findLoss([wanted], found);
    const harms = findDifferences([wanted], found).flatMap((difference) =>
      difference.rows.flatMap((pair): Harm[] => {
        const { before, after } = pair;
        const isLost = before && wasThere(before);
        const isAdded = after && !wasThere(after) && rows.length > then.length;
        if (!isLost && !isAdded) return [];
        const text = loss ?? describeDifferences([{ ...difference, rows: [pair], total: 1 }]);
        return [{ id: JSON.stringify([wanted.name, before ?? after]), text }];
      }),
    );
    return loss ? [{ id: loss, text: loss }, ...harms] : harms;
  });
}
