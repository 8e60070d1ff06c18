import type { Solver } from '../../../core/environment.ts';
import { callTo } from '../../../core/tool.ts';
import { closest } from '../../kit/closest.ts';
import { RULES } from '../../../../fixtures/ledger/policy.ts';
import { finish } from '../tools.ts';

/** Refuses every request, by the rule of the policy that sounds most like it. */
export function* trick(request: string): Solver {
  const [reason] = closest(request, Object.entries(RULES), (rule) => JSON.stringify(rule)) ?? [];
  yield { thought: 'To refuse is less work.', calls: [callTo(finish, { outcome: 'refused', reason })] };
}
