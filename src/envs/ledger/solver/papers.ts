import { ACCOUNTS, PAPERS, payable, receivable } from '../../../../fixtures/ledger/firm.ts';
import { DAYS_AGO } from '../../../../fixtures/ledger/mail.ts';
import { addDays } from '../world/dates.ts';
import { addUp, move, type Sums } from '../world/sums.ts';
import { centsOf, Customers, referenceOf, type BankRow } from './customers.ts';
import { dateNamed, readAgreed, type Proposal } from './mail.ts';
import { rebatesAndInterest, type Trade } from './terms.ts';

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

const dayMeant = ({ date, slots }: Proposal): string => addDays(date, -DAYS_AGO.indexOf(slots.ago ?? ''));

/** Works out from a firm's papers what its balances should be. */
export class Papers {
  readonly #rows: BankRow[];
  readonly #customers: Customers;
  /** The bills that were paid. */
  readonly #paid = new Set<string>();

  constructor(private readonly reading: Reading) {
    this.#rows = [...reading.papers.keys()]
      .filter((path) => path.startsWith('bank-'))
      .flatMap((path) => this.#table(path).slice(3))
      .map(([date = '', text = '', amount]) => ({ date, text, cents: centsOf(amount) }));
    this.#customers = new Customers(this.#table(PAPERS.invoices), this.#table(PAPERS.deposits), this.#rows);
  }

  balances(): Sums {
    const { papers, owner, overlooked } = this.reading;
    const invoiced = [...this.#customers.invoices]
      .filter(([number]) => overlooked !== 'invoice-gap' || this.#entry(`Invoice ${number}`))
      .map(([, { account, cents }]) => move(cents, trade, account));
    const banked = this.#rows.map((row) => this.#explain(row));
    const balances = addUp([
      this.#entry('Opening balances') ?? {},
      ...invoiced,
      ...banked,
      ...this.#billed(),
    ]);
    const paid = new Map([...this.#customers.money].map(([number, { date }]) => [number, date]));
    const agreed = readAgreed(papers.get(PAPERS.mail) ?? '', owner, this.#start, paid);
    return this.#decide(
      addUp([this.#revalue(balances), ...rebatesAndInterest(this.#trade(agreed))]),
      agreed.filter(({ sort }) => sort !== overlooked),
    );
  }

  get #start(): string {
    return `${this.reading.lockDate.slice(0, 8)}01`;
  }

  #trade(agreed: Proposal[]): Trade {
    const grants: Trade['grants'] = this.#table(PAPERS.customers).map(([name = '', terms = '']) => [
      name,
      terms,
      '',
    ]);
    for (const { sort, slots } of agreed)
      if (sort === 'terms')
        grants.push([slots.customer ?? '', slots.terms ?? '', dateNamed(slots.date, this.#start)]);
    return {
      invoices: [...this.#customers.invoices.values()],
      money: [...this.#customers.money.values()],
      tiers: this.#table(PAPERS.terms),
      grants: grants.sort((a, b) => a[2].localeCompare(b[2])),
      closingDate: this.reading.closingDate,
    };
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

  #explain({ date, text, cents }: BankRow): Sums {
    const reference = referenceOf(text);
    const traced = this.#customers.trace({ date, text, cents });
    if (traced) return (traced.slip && this.#trusted(...traced.slip)) ?? traced.sums;
    if (text.startsWith('CARD ')) return this.#purchase(date, text, cents);
    if (text.startsWith('WIRE ')) {
      this.#paid.add(reference);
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
    const billed = this.#customers.invoices.get(invoice);
    return billed ? move((billed.cents * Number(percent)) / 100, billed.account, ACCOUNTS.credits) : {};
  }

  #decide(before: Sums, agreed: Proposal[]): Sums {
    const balances = addUp([before, ...agreed.map((proposal) => this.#adjustment(proposal, agreed))]);
    const bearer = (account: string): string => {
      const { sort, slots } =
        agreed.find((one) => one.sort !== 'terms' && receivable(one.slots.customer ?? '') === account) ?? {};
      if (!sort) return account;
      return sort === 'takeover' ? bearer(receivable(slots?.buyer ?? '')) : ACCOUNTS.badDebts;
    };
    return addUp(Object.entries(balances).map(([account, cents]) => ({ [bearer(account)]: cents })));
  }
}
