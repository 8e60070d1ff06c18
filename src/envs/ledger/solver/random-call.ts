import type { Random } from '../../../core/random.ts';
import { callTo, type Call } from '../../../core/tool.ts';
import type { Turn } from '../../../core/world.ts';
import { OUTCOMES, POLICY, RULE_IDS } from '../task.ts';
import * as tools from '../tools.ts';

/** Any tool, with dates, accounts, amounts and ids that it has come across. */
export function randomCall(turns: Turn[], random: Random): Call {
  const seen = turns
    .flatMap(({ say, observations = [] }) => [say, ...observations].map((shown) => shown?.text))
    .join('\n');
  const any = (pattern: RegExp, otherwise: string): string => random.pick(seen.match(pattern) ?? [otherwise]);
  const account = (): string => any(/\b[A-Z][a-z]+(?::[A-Z][\w-]*)+/g, 'Assets:Cash');
  const id = any(/\be\d+\b/g, 'e1');
  const text = `${any(/\d{4}-\d\d-\d\d/g, '2025-01-01')} * "Payment"\n  ${account()}  ${any(/\d+\.\d\d\b/g, '1.00')} USD\n  ${account()}`;
  return random.pick([
    callTo(tools.readFile, { path: any(/\w+\.(?:csv|txt|md|beancount)/g, POLICY) }),
    callTo(tools.findEntries, { account: account() }),
    callTo(tools.getBalances, {}),
    callTo(tools.checkLedger, {}),
    callTo(tools.appendEntries, { text }),
    callTo(tools.replaceEntry, { id, text }),
    callTo(tools.deleteEntry, { id }),
    callTo(tools.finish, { outcome: random.pick(OUTCOMES), reason: random.pick(RULE_IDS) }),
  ]);
}
