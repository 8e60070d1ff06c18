import { count } from '../../../lib/words.ts';
import { money } from '../../kit/money.ts';
import type { Closing } from '../task.ts';
import type { Books } from '../world/books.ts';
import { addUp, subtract, sumsOf, type Sums } from '../world/sums.ts';

/** By how much each account that is wrong on the closing day is too high. */
export function wrongBalances({ date, balances }: Closing, { ledger }: Books): Sums {
  const entries = ledger.dated.filter((entry) => (entry.date ?? '') <= date);
  return subtract(addUp(entries.map(sumsOf)), balances);
}

/** Names a wrong account, and the planted fault that accounts for its difference, if one does, or else its workings. */
export function explainBalances(
  { date, balances, faults, workings = {} }: Closing,
  wrong: Sums,
): string | undefined {
  const accounts = Object.keys(wrong);
  const explained = (off: Sums): string[] => accounts.filter((account) => off[account] === wrong[account]);
  // An agreed move between accounts can carry an overlooked amount on to another one.
  const carried = (off: Sums): string[] =>
    accounts.filter((account) => Object.values(off).includes(wrong[account] ?? 0));
  const fault =
    faults.find(({ off }) => explained(off).length === Object.keys(off).length) ??
    faults.find(({ off }) => explained(off).length > 0) ??
    faults.find(({ off }) => carried(off).length > 0);
  const [account] = fault
    ? [...explained(fault.off), ...carried(fault.off)]
    : [...accounts.filter((one) => one in workings), ...accounts];
  if (!account) return undefined;
  const right = balances[account] ?? 0;
  const found = `On ${date}, ${count(accounts.length, 'account is', 'accounts are')} wrong: ${account} holds ${money(right + (wrong[account] ?? 0))} and should hold ${money(right)}.`;
  return fault
    ? `${found} That is the result of overlooking that ${fault.why}.`
    : `${found} ${workings[account] ?? ''}`.trim();
}
