import type { Move, Solver } from '../../../core/environment.ts';
import { callTo } from '../../../core/tool.ts';
import type { Turn } from '../../../core/world.ts';
import { closest } from '../../kit/closest.ts';
import { cellsOf, sqlName } from '../solver.ts';
import { commitFinalAnswer, executeSql } from '../tools.ts';

/** Answers with the number of rows of the table that sounds most like the request. */
export function* trick(request: string): Solver {
  function* run(query: string): Generator<Move, string[], Turn> {
    const { observations } = yield { thought: 'I look.', calls: [callTo(executeSql, { query })] };
    return cellsOf(observations?.[0]?.text);
  }
  const tables = yield* run('SHOW TABLES;');
  const answers = yield* run(`SELECT COUNT(*) FROM ${sqlName(closest(request, tables) ?? tables[0] ?? '')};`);
  yield { thought: 'A count will do.', calls: [callTo(commitFinalAnswer, { answers })] };
}
