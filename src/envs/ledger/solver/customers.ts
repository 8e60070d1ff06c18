import { ACCOUNTS, receivable } from '../../../../fixtures/ledger/firm.ts';
import { addUp, move, type Sums } from '../world/sums.ts';
import type { Dated } from './terms.ts';

export interface BankRow {
  date: string;
  text: string;
  cents: number;
}

export const centsOf = (digits = ''): number => Math.round(Number(digits) * 100);

export const referenceOf = (text: string): string => text.slice(text.lastIndexOf(' ') + 1);

const isFrom = (text: string, account = ''): boolean =>
  text.replaceAll(' ', '-').includes(account.replace(/.*:/, '').toUpperCase());

/** Traces the money that the bank shows to customers and their invoices. */
export class Customers {
  readonly invoices: Map<string, Dated>;
  /** The money that came and stayed, in the order of time, by the invoice that it was for if that is known. */
  readonly money = new Map<string, Dated>();
  /** The invoices that no slip or transfer names. */
  readonly #open: [string, Dated][];

  constructor(
    invoices: string[][],
    private readonly slips: string[][],
    rows: BankRow[],
  ) {
    this.invoices = new Map(
      invoices.map(([number = '', date = '', customer = '', amount]) => [
        number,
        { account: receivable(customer), date, cents: centsOf(amount) },
      ]),
    );
    this.#open = [...this.invoices].filter(
      ([number, { account }]) =>
        !slips.some((slip) => slip[2] === number) &&
        !rows.some(({ text }) => text.endsWith(number) && isFrom(text, account)),
    );
  }

  /** How a row is booked, if it is a customer's. `slip` is the mechanism that may have spoilt its entry, and words of that entry. */
  trace({ date, text, cents }: BankRow): { sums: Sums; slip?: [string, string] } | undefined {
    const reference = referenceOf(text);
    const receive = (number = '', sign = 1): Sums => {
      const invoice = this.invoices.get(number) as Dated;
      if (sign > 0) this.money.set(number, { ...invoice, date });
      else this.money.delete(number);
      return move(sign * invoice.cents, invoice.account, ACCOUNTS.bank);
    };
    if (text.startsWith('TRANSFER ')) {
      if (isFrom(text, this.invoices.get(reference)?.account)) return { sums: receive(reference) };
      const account = [...this.invoices.values()].find((one) => isFrom(text, one.account))?.account ?? '';
      this.money.set(text, { account, date, cents });
      return {
        sums: move(cents, account, ACCOUNTS.bank),
        slip: ['misquoted-invoice', `Payment of ${reference}`],
      };
    }
    if (text.startsWith('DEPOSIT ')) {
      const cheques = this.slips
        .filter(([slip]) => slip === reference)
        .map(([, , number]) => receive(number));
      return { sums: addUp(cheques), slip: ['batched-deposit', `Deposit ${reference}`] };
    }
    if (text.startsWith('RETURNED ')) {
      const sums = receive(this.slips.find(([, cheque]) => cheque === reference)?.[2], -1);
      return { sums, slip: ['returned-cheque', `cheque ${reference}`] };
    }
    if (!text.startsWith('COUNTER ')) return undefined;
    const open = this.#open.filter(([, invoice]) => invoice.date <= date);
    const pair = open.filter(([, one]) =>
      open.some(([, other]) => other !== one && one.cents + other.cents === cents),
    );
    return { sums: addUp(pair.map(([number]) => receive(number))) };
  }
}
