import { FIRST_NAMES } from '../../../../../../fixtures/db/shop-words.ts';
import { ASIDES, OUTRIGHT } from '../../../../../../fixtures/db/repair-words.ts';
import { FIRM_ENDS, FIRM_STARTS } from '../../../../../../fixtures/db/wholesale-words.ts';
import type { Random } from '../../../../../core/random.ts';
import { fill } from '../shared.ts';

/** Accounts through time, twice over: as they went, and as they would have gone without the release. */

export const FIGURES = ['credit_limit', 'order_cap', 'deposit'] as const;
export type Figure = (typeof FIGURES)[number];
export type Values = Record<Figure | 'id' | 'on_hold', number>;

/** Time is a count of minutes from the backup. */
export const DAY = 1440;
export const RELEASE_TIME = 20 * DAY + 600;
export const STEP = 50;
/** No account has less, unless an edit says so. */
export const FLOOR = 1000;
const TOWNS = ['Ashby', 'Brent', 'Calder', 'Denton', 'Exley'];

export interface Account {
  name: string;
  /** Absent for an account that was opened after the backup. */
  backup?: Values;
  now: Values;
  ideal: Values;
}

export interface Job {
  id: number;
  time: number;
  actor: string;
  description: string;
}

export interface Edit {
  id: number;
  time: number;
  /** How far the clock of its server was ahead. */
  skew?: number;
  isLost?: boolean;
  job?: Job;
  actor: string;
  account: number;
  column: keyof Values;
  old: number | null;
  value: number;
  comment: string | null;
}

type Details = Partial<Pick<Edit, 'job' | 'actor' | 'comment' | 'old'>> & { ideal?: number };

export class History {
  readonly accounts: Account[];
  readonly edits: Edit[] = [];
  readonly jobs: Job[] = [];
  /** The column that the release overwrote, and another. */
  readonly column: Figure;
  readonly other: Figure;
  readonly release: Job;
  /** The accounts that have no history yet. */
  readonly unused: Account[];
  readonly #names: string[];
  readonly #staff: string[];

  constructor(
    readonly random: Random,
    size: number,
  ) {
    this.#names = random.shuffle(
      FIRM_STARTS.flatMap((start) =>
        FIRM_ENDS.flatMap((end) => TOWNS.map((town) => `${start} ${end} ${town}`)),
      ),
    );
    this.#staff = random.sample(FIRST_NAMES, 8).map((name) => name.toLowerCase());
    this.accounts = [];
    while (this.accounts.length < size) {
      const account = this.open();
      account.backup = { ...account.now };
    }
    this.unused = random.shuffle(this.accounts);
    [this.column, this.other] = random.sample(FIGURES, 2) as [Figure, Figure];
    this.release = this.job(
      RELEASE_TIME,
      'deploy',
      `Release ${random.int(31, 79)}: fill ${this.column} from the old system`,
    );
  }

  figure = (): number => FLOOR + STEP * this.random.int(20, 400);

  /** A working minute on a day after the release, or before it if `days` is negative. */
  at = (days: number): number => (20 + days) * DAY + this.random.int(480, 1020);

  open(): Account {
    const now = {
      id: 1001 + this.accounts.length,
      credit_limit: this.figure(),
      order_cap: this.figure(),
      deposit: this.figure(),
      on_hold: 0,
    };
    const account = { name: this.#names.pop() ?? '', now, ideal: { ...now } };
    this.accounts.push(account);
    return account;
  }

  take = (): Account => this.unused.pop() as Account;

  job(time: number, actor: string, description: string): Job {
    const job = { id: 0, time, actor, description };
    this.jobs.push(job);
    return job;
  }

  /** An account's edits must be made in order of time. `ideal` is what the value would have become without the release. */
  edit(
    account: Account,
    time: number,
    column: keyof Values,
    value: number,
    { ideal = value, ...details }: Details = {},
  ): Edit {
    const actor = details.job?.actor ?? this.random.pick(this.#staff);
    const edit = {
      id: 0,
      time,
      actor,
      account: account.now.id,
      column,
      old: account.now[column],
      value,
      comment: null,
      ...details,
    };
    [account.now[column], account.ideal[column]] = [value, ideal];
    this.edits.push(edit);
    return edit;
  }

  /** A figure other than the account's present and ideal ones. */
  fresh(account: Account, column: Figure): number {
    const value = this.figure();
    return value === account.now[column] || value === account.ideal[column]
      ? this.fresh(account, column)
      : value;
  }

  say(wordings: string[], words: Record<string, string | number> = {}): string {
    const { random } = this;
    const text = fill(random.pick(wordings), {
      step: STEP * random.int(2, 16),
      other: random.pick(this.accounts).name,
      ...words,
    });
    const asides = random
      .sample(ASIDES, random.int(0, 2))
      .map((aside) =>
        fill(aside, { who: random.pick(FIRST_NAMES), nth: random.int(4, 20), ticket: random.int(100, 999) }),
      );
    return `${random.shuffle([text, ...asides]).join('. ')}.`;
  }

  outright(account: Account, time: number, column = this.column, value = this.fresh(account, column)): Edit {
    return this.edit(account, time, column, value, { comment: this.say(OUTRIGHT, { value }) });
  }

  damage(account: Account, value = this.fresh(account, this.column), job = this.release): Edit {
    return this.edit(account, job.time, this.column, value, { job, ideal: account.ideal[this.column] });
  }

  /** Numbers the jobs and the edits in their true order. Lost edits leave gaps. */
  number(): void {
    this.jobs.sort((a, b) => a.time - b.time);
    this.edits.sort((a, b) => a.time - b.time || a.account - b.account);
    for (const rows of [this.jobs, this.edits]) for (const [index, row] of rows.entries()) row.id = index + 1;
  }
}
