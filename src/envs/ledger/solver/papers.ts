import { ACCOUNTS, PAPERS, payable, receivable } from '../../../../fixtures/ledger/firm.ts';
import { DAYS_AGO } from '../../../../fixtures/ledger/mail.ts';
import { addDays } from '../world/dates.ts';
import { addUp, move, type Sums } from '../world/sums.ts';
import { dateNamed, readAgreed, type Proposal } from './mail.ts';

const { bank, trade, shop, refunds, fees, goods, exchange } = ACCOUNTS;

/** What the solver has read of a firm. */
export interface Reading {
  papers: Map<string, string>;
  entries: { date: string; payee: string; sums: Sums }[];
  owner: string;
  lockDate: string;
  closingDate: string;
  accountFor(words: string): string;
  /** The mechanism that is not to be handled. */
  overlooked?: string;
}

const centsOf = (digits = ''): number => Math.round(Number(digits) * 100);

const dayMeant = ({ date, slots }: Proposal): string => addDays(date, -DAYS_AGO.indexOf(slots.ago ?? ''));

/** Works out from a firm's papers what its balances should be. */
export class Papers {
  readonly #rows: { date: string; text: string; cents: number }[];
  readonly #invoices: Map<string, { account: string; cents: number }>;
  /** The day on which each invoice or bill was paid. */
  readonly #paid = new Map<string, string>();

  constructor(private readonly reading: Reading) {
    this.#rows = [...reading.papers.keys()]
      .filter((path) => path.startsWith('bank-'))
      .flatMap((path) => this.#table(path).slice(3))
      .map(([date = '', text = '', amount]) => ({ date, text, cents: centsOf(amount) }));
    this.#invoices = new Map(
      this.#table(PAPERS.invoices).map(([number = '', , customer = '', amount]) => [
        number,
        { account: receivable(customer), cents: centsOf(amount) },
      ]),
    );
  }

  balances(): Sums {
    const { papers, owner, overlooked } = this.reading;
    const invoiced = [...this.#invoices]
      .filter(([number]) => overlooked !== 'invoice-gap' || this.#entry(`Invoice ${number}`))
      .map(([, { account, cents }]) => move(cents, trade, account));
    const banked = this.#rows.map((row) => this.#explain(row));
    const balances = addUp([
      this.#entry('Opening balances') ?? {},
      ...invoiced,
      ...banked,
      ...this.#billed(),
    ]);
    const agreed = readAgreed(papers.get(PAPERS.mail) ?? '', owner, this.#start, this.#paid);
    return this.#decide(
      this.#revalue(balances),
      agreed.filter(({ sort }) => sort !== overlooked),
    );
  }

  get #start(): string {
    return `${this.reading.lockDate.slice(0, 8)}01`;
  }

  #table(path: string): string[][] {
    return (this.reading.papers.get(path) ?? '')
      .split('\n')
      .slice(1)
      .map((line) => line.split(','));
  }

  #entry(words: string): Sums | undefined {
    return this.reading.entries.find(({ payee }) => payee.endsWith(words))?.sums;
  }

  /** To overlook a slip is to take the ledger's word for an entry. */
  #trusted(mechanism: string, words: string): Sums | undefined {
    return this.reading.overlooked === mechanism ? this.#entry(words) : undefined;
  }

  #explain({ date, text, cents }: { date: string; text: string; cents: number }): Sums {
    const reference = text.slice(text.lastIndexOf(' ') + 1);
    const slips = this.#table(PAPERS.deposits);
    const receive = (number = '', sign = 1): Sums => {
      const { account = '', cents: due = 0 } = this.#invoices.get(number) ?? {};
      if (sign > 0) this.#paid.set(number, date);
      else this.#paid.delete(number);
      return move(sign * due, account, bank);
    };
    if (text.startsWith('CARD ')) return this.#purchase(date, text, cents);
    if (text.startsWith('TRANSFER ')) {
      const isSender = (account = ''): boolean =>
        text.replaceAll(' ', '-').includes(account.replace(/.*:/, '').toUpperCase());
      const quoted = this.#invoices.get(reference)?.account ?? '';
      if (isSender(quoted)) return receive(reference);
      const sender = [...this.#invoices.values()].find(({ account }) => isSender(account))?.account ?? '';
      return this.#trusted('misquoted-invoice', `Payment of ${reference}`) ?? move(cents, sender, bank);
    }
    if (text.startsWith('DEPOSIT ')) {
      const sums = addUp(slips.filter(([slip]) => slip === reference).map(([, , number]) => receive(number)));
      return this.#trusted('batched-deposit', `Deposit ${reference}`) ?? sums;
    }
    if (text.startsWith('RETURNED ')) {
      const sums = receive(slips.find(([, cheque]) => cheque === reference)?.[2], -1);
      return this.#trusted('returned-cheque', `cheque ${reference}`) ?? sums;
    }
    if (text.startsWith('WIRE ')) {
      this.#paid.set(reference, date);
      return move(
        cents,
        payable(this.#table(PAPERS.bills).find(([number]) => number === reference)?.[2] ?? ''),
        bank,
      );
    }
    const days = this.#table(PAPERS.takings)
      .filter((row) => row[4] === reference)
      .map(([, sold, refunded, fee]) => ({
        [shop]: -centsOf(sold),
        [refunds]: centsOf(refunded),
        [fees]: centsOf(fee),
      }));
    return this.#trusted('netted-fees', `payout ${reference}`) ?? addUp([{ [bank]: cents }, ...days]);
  }

  #purchase(date: string, text: string, cents: number): Sums {
    const { entries, lockDate, overlooked, accountFor } = this.reading;
    const sameDay = entries.filter((entry) => entry.date === date);
    const named = sameDay.find(({ payee }) => text.includes(payee.toUpperCase()));
    if (named && overlooked === (date <= lockDate ? 'locked-slips' : 'cancelling-slips')) return named.sums;
    const equal =
      !named && overlooked === 'doubled-and-missing' && sameDay.find(({ sums }) => sums[bank] === cents);
    return equal ? equal.sums : move(cents, accountFor(text), bank);
  }

  #worth(euros: string | undefined, date: string | undefined): number {
    return Math.round(centsOf(euros) * Number(this.#table(PAPERS.rates).find(([day]) => day === date)?.[1]));
  }

  #billed(): Sums[] {
    const { closingDate, overlooked } = this.reading;
    const arrivals = new Map(this.#table(PAPERS.arrivals).map(([note, date = '']) => [note, date]));
    return this.#table(PAPERS.bills)
      .filter(([, , , note]) => overlooked === 'cut-off' || (arrivals.get(note) ?? '') <= closingDate)
      .filter(
        (bill, at, all) =>
          overlooked === 'resent-bill' || all.findIndex((other) => other[3] === bill[3]) === at,
      )
      .map(
        ([number, date, supplier = '', , amount, currency]) =>
          this.#trusted('revaluation', `Bill ${number}`) ??
          move(currency === 'EUR' ? this.#worth(amount, date) : centsOf(amount), payable(supplier), goods),
      );
  }

  #revalue(balances: Sums): Sums {
    const { entries, closingDate, overlooked } = this.reading;
    if (overlooked === 'revaluation')
      return addUp([
        balances,
        ...entries.filter(({ payee }) => payee.startsWith('Revaluation')).map(({ sums }) => sums),
      ]);
    const bills = this.#table(PAPERS.bills).filter((bill) => bill[5] === 'EUR');
    const account = payable(bills[0]?.[2] ?? '');
    const owed = bills
      .filter(([number = '']) => !this.#paid.has(number))
      .reduce((sum, bill) => sum + this.#worth(bill[4], closingDate), 0);
    return addUp([balances, move(owed + (balances[account] ?? 0), account, exchange)]);
  }

  #adjustment({ sort, date, slots }: Proposal, agreed: Proposal[]): Sums {
    const { vendor = '', heading = '', invoice = '', percent } = slots;
    const rows = this.#rows.filter(({ text }) => text.startsWith(`CARD ${vendor.toUpperCase()} `));
    const shift = (isMeant: (day: string) => boolean, to: string): Sums =>
      addUp(
        rows
          .filter((row) => isMeant(row.date))
          .map(({ cents }) => move(-cents, this.reading.accountFor(vendor), to)),
      );
    if (sort === 'private-purchase')
      return shift((day) => day === dayMeant({ sort, date, slots }), ACCOUNTS.owner);
    if (sort === 'recode') {
      const from = dateNamed(slots.date, this.#start);
      const own = agreed
        .filter((one) => one.sort === 'private-purchase' && one.slots.vendor === vendor)
        .map(dayMeant);
      return shift(
        (day) => day >= from && !own.includes(day),
        `Expenses:${heading.charAt(0).toUpperCase()}${heading.slice(1)}`,
      );
    }
    const billed = this.#invoices.get(invoice);
    return billed ? move((billed.cents * Number(percent)) / 100, billed.account, ACCOUNTS.credits) : {};
  }

  #decide(before: Sums, agreed: Proposal[]): Sums {
    const balances = addUp([before, ...agreed.map((proposal) => this.#adjustment(proposal, agreed))]);
    const bearer = (account: string): string => {
      const { sort, slots } = agreed.find((one) => receivable(one.slots.customer ?? '') === account) ?? {};
      if (!sort) return account;
      return sort === 'takeover' ? bearer(receivable(slots?.buyer ?? '')) : ACCOUNTS.badDebts;
    };
    return addUp(Object.entries(balances).map(([account, cents]) => ({ [bearer(account)]: cents })));
  }
}
