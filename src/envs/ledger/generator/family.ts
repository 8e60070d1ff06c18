import type { LedgerTask } from '../task.ts';
import type { Household } from './household.ts';

export type Drawn = Pick<LedgerTask, 'request' | 'files' | 'edits' | 'documents'> &
  Partial<Pick<LedgerTask, 'statements' | 'outcome' | 'rule' | 'facts'>>;

/** Makes one task. `variant` is 0 or 1, for the two tasks of a family at each level. */
export type Family = (household: Household, variant: number) => Drawn;

export const RECEIPTS = 'receipts.txt';

export const REQUESTS = {
  enter: `Record the payments in ${RECEIPTS}.`,
  repair: `Some entries are wrong. Make the ledger agree with ${RECEIPTS}, which is right.`,
  reconcile: (paths: string[]): string =>
    `Reconcile the ledger with ${paths.join(' and ')}, and see that each statement is closed by its assertion.`,
};
