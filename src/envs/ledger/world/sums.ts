import { writeTransaction } from './writing.ts';
import { legsOf, type Entry } from '../../../engines/beancount/entries.ts';
import { Exact } from '../../../engines/beancount/numbers.ts';

/** Cents by account, for books in one currency. */
export type Sums = Record<string, number>;

/** Takes an amount from one account and puts it on another. */
export const move = (cents: number, from: string, to: string): Sums => ({ [to]: cents, [from]: -cents });

/** The sum, without the accounts that come to nothing. */
export function addUp(all: Sums[]): Sums {
  const total: Sums = {};
  for (const sums of all)
    for (const [account, cents] of Object.entries(sums)) total[account] = (total[account] ?? 0) + cents;
  return Object.fromEntries(Object.entries(total).filter(([, cents]) => cents !== 0));
}

export const subtract = (these: Sums, those: Sums): Sums =>
  addUp([these, ...Object.entries(those).map(([account, cents]) => ({ [account]: -cents }))]);

/** An amount in another currency than USD is kept apart, under the account's name and that currency. */
export const sumsOf = (entry: Entry): Sums =>
  addUp(
    legsOf(entry).map(({ account, number, currency }) => ({
      [currency === 'USD' ? account : `${account} in ${currency}`]: number.times(100).toNumber(),
    })),
  );

export const writeSums = (date: string, payee: string, sums: Sums): string =>
  writeTransaction(
    date,
    payee,
    Object.entries(sums).map(([account, cents]) => [account, new Exact(cents).div(100)]),
  );
