import { CUSTOMERS } from '../../../../../fixtures/os/site.ts';
import type { Random } from '../../../../core/random.ts';
import { times } from '../../../../lib/times.ts';
import { distinct, WORDS } from '../template.ts';

/** For each mechanism, what an agent that fails on it has overlooked, and where that showed. */
export const MECHANISMS = {
  'kib-sizes': 'one version logs sizes in KiB (see objects.tsv)',
  'padded-sizes': 'one version adds a header to each size (see objects.tsv)',
  'wrapped-sizes': 'one version wraps sizes at 4 MiB (see objects.tsv)',
  'stale-key': "one version may log the previous transfer's key (see the addresses in keys.tsv)",
  'dry-run': 'one process delivered nothing (see its settings in conf)',
  'profile-switch': 'workers delivered nothing after some changes of profile (see gateway.log)',
  'running-totals': 'one version logs running totals of a transfer (see req)',
  'repeated-record': 'a restarted worker logged transfers again (see req)',
  'shared-ids': 'two workers gave one name to different transfers (see req)',
  'skewed-clock': "one worker's clock is off (see the ticks)",
  'clock-step': "one worker's clock was off for some hours (see the ticks)",
  'clock-blip': 'a clock was hours off between two ticks (see the running numbers)',
  'reused-pid': 'two processes of a worker had the same id (see the start lines)',
  'lost-stretch': 'some lines are only in the spool (see the running numbers)',
  'foreign-worker': "the spool has lines of another site's worker (see workers.tsv)",
  'glued-lines': 'a line break is missing in a log',
  'key-moved': 'keys changed hands (see gateway.log)',
  'payer-chain': "a payer's own bill is paid by another (see customers.tsv)",
};
export type Mechanism = keyof typeof MECHANISMS;

/** The mechanisms that are habits of one version of the workers' program, which is the same at every site. */
export const HABITS = ['kib-sizes', 'padded-sizes', 'wrapped-sizes', 'stale-key', 'running-totals'] as const;

/** The type of the objects that cost nothing. */
const FREE = 'demo';

export const KIB = 1024;
export const WRAP = 4096 * KIB;
/** Seconds between ticks, and the number of ticks in a site's logs. */
export const [TICK, TICKS] = [1800, 48];

/** What all sites of a task have in common. */
export interface Company {
  mechanisms: Mechanism[];
  /** The first versions have the `HABITS`, in that order, if those were drawn. */
  versions: string[];
  padding: number;
}

/** What decides a transfer's part in a bill. Times are seconds from the first tick. */
export interface Charge {
  worker: string;
  time: number;
  key: string;
  bytes: number;
  isBilled: boolean;
}

export interface Transfer extends Charge {
  req: string;
  object: string;
  status: number;
  isFree: boolean;
  /** How it seems to someone who overlooks a mechanism. */
  seems: Partial<Record<Mechanism, Partial<Charge>>>;
}

/** What the desk decided about a transfer: the share that is paid for, and by whom if not by the key's holder. */
export interface Remedy {
  share: number;
  customer?: string;
}

/** The truth about one site on one day. */
export class Site {
  readonly workers: string[];
  readonly customers: string[];
  readonly keys: Map<string, { holder: string; address: string }>;
  readonly objects: { name: string; type: string; bytes: number }[];
  readonly payers = new Map<string, string>();
  /** Each key's are in the order of time. */
  readonly moves: { time: number; key: string; from: string; to: string }[] = [];
  /** The profiles that workers took up while they ran. */
  readonly switches: { time: number; worker: string; conf: string }[] = [];
  readonly transfers: Transfer[] = [];
  /** The period that is billed. It has its start and not its end. */
  readonly period: [from: number, to: number];
  readonly #epoch: number;
  readonly #names = new Set<string>();

  constructor(
    readonly random: Random,
    readonly company: Company,
  ) {
    this.workers = random.sample(WORDS, 4);
    this.customers = random.sample(CUSTOMERS, 8);
    this.keys = new Map(
      distinct(random, 20, 100, 250).map((number, at) => [
        `k${number}`,
        {
          holder: this.customers[at % 8] as string,
          address: `10.${random.int(1, 9)}.${random.int(1, 99)}.${11 + at * 7}`,
        },
      ]),
    );
    this.objects = distinct(random, 90, 100, 499).map((number, at) => ({
      name: `o${number}`,
      type: at % 12 === 11 ? FREE : random.pick(['audio', 'image', 'map', 'text']),
      bytes: at < 3 ? WRAP + random.int(200, 3000) * KIB : Math.round(2 ** (3 + 8.9 * random.next())) * KIB,
    }));
    this.period = [random.int(10, 12) * TICK + 600, random.int(37, 39) * TICK + 1200];
    this.#epoch = Date.UTC(random.int(2023, 2026), random.int(0, 11), random.int(2, 26), random.int(10, 18));
    const [first = '', second = '', third = ''] = random.sample(this.customers, 3);
    this.payers.set(first, second);
    if (this.has('payer-chain')) this.payers.set(second, third);
  }

  has(mechanism: Mechanism): boolean {
    return this.company.mechanisms.includes(mechanism);
  }

  stamp(time: number): string {
    return new Date(this.#epoch + time * 1000).toISOString().slice(0, 19).replace('T', ' ');
  }

  counts({ worker, time, isBilled }: Charge): boolean {
    return isBilled && this.workers.includes(worker) && time >= this.period[0] && time < this.period[1];
  }

  /** Adds a transfer of any object to any key. */
  send(
    worker: string,
    time: number,
    status = this.random.pick([200, 200, 200, 206, 206, 206, 206, 499]),
    object = this.random.pick(this.objects),
  ): Transfer {
    const { random } = this;
    let req = '';
    while (!req || this.#names.has(req))
      req = times(6, () => random.pick([...'bcdfghkmnpqrstvwxz'])).join('');
    this.#names.add(req);
    const bytes = status === 200 ? object.bytes : random.int(1, Math.min(object.bytes, WRAP) / KIB - 1) * KIB;
    const key = random.pick([...this.keys.keys()]);
    const transfer = {
      worker,
      time,
      req,
      key,
      object: object.name,
      status,
      bytes,
      isFree: object.type === FREE,
      isBilled: status !== 499 && object.type !== FREE,
      seems: {},
    };
    this.transfers.push(transfer);
    return transfer;
  }

  holderOf(key: string, time: number): string {
    return (
      this.moves.find((move) => move.key === key && move.time > time)?.from ??
      this.keys.get(key)?.holder ??
      ''
    );
  }

  /** The bytes that each payer is billed for, rightly or by someone who overlooks a mechanism. */
  bill(remedies: Map<Transfer, Remedy>, overlooked?: Mechanism): Record<string, number> {
    const payerOf = (customer: string): string => {
      const payer = this.payers.get(customer);
      return payer && overlooked !== 'payer-chain' ? payerOf(payer) : (payer ?? customer);
    };
    const totals: Record<string, number> = {};
    for (const transfer of this.transfers) {
      const charge = { ...transfer, ...(overlooked && transfer.seems[overlooked]) };
      if (!this.counts(charge)) continue;
      const { share = 1, customer } = remedies.get(transfer) ?? {};
      const payer = payerOf(
        customer ?? this.holderOf(charge.key, overlooked === 'key-moved' ? Infinity : charge.time),
      );
      if (share > 0) totals[payer] = (totals[payer] ?? 0) + Math.floor(charge.bytes * share);
    }
    return totals;
  }
}
