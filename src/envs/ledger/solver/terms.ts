import { ACCOUNTS, receivable } from '../../../../fixtures/ledger/firm.ts';
import { addUp, move, type Sums } from '../world/sums.ts';

/** An invoice, or money that came. */
export interface Dated {
  account: string;
  date: string;
  cents: number;
}

export interface Trade {
  invoices: Dated[];
  money: Dated[];
  /** The rows of the table of terms. */
  tiers: string[][];
  /** Who has which terms from which date, the earliest first. */
  grants: [customer: string, terms: string, from: string][];
  closingDate: string;
}

const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / 86_400_000;

/** Lays amounts end to end. */
function laidOut(items: Dated[]): (Dated & { start: number; end: number })[] {
  let end = 0;
  return items.map((item) => ({ ...item, start: end, end: (end += item.cents) }));
}

/** Rebates and interest. With a customer's invoices and money each laid end to end, a part is where two overlap. */
export function rebatesAndInterest({ invoices, money, tiers, grants, closingDate }: Trade): Sums[] {
  return [...new Set(invoices.map(({ account }) => account))].map((account) => {
    const own = (items: Dated[]): Dated[] => items.filter((item) => item.account === account);
    const covers = laidOut([...own(money), { account, date: closingDate, cents: Infinity }]);
    let [rebate, hundredths] = [0, 0];
    for (const { date, start, end } of laidOut(own(invoices))) {
      const terms = grants.findLast(([name, , from]) => receivable(name) === account && from <= date)?.[1];
      const tier = tiers.findLast(([name, from = '']) => name === terms && from <= date) ?? [];
      const [percent = 0, rebateDays = 0, creditDays = 0, rate = 0] = tier.slice(2).map(Number);
      for (const cover of covers) {
        const part = Math.max(0, Math.min(end, cover.end) - Math.max(start, cover.start)) / 100;
        const age = daysBetween(date, cover.date);
        if (cover.cents < Infinity && age <= rebateDays) rebate += part * percent;
        hundredths += part * Math.round(rate * 100) * Math.max(0, age - creditDays);
      }
    }
    const interest = Math.round(hundredths / 100);
    return addUp([move(rebate, account, ACCOUNTS.rebates), move(interest, ACCOUNTS.interest, account)]);
  });
}
