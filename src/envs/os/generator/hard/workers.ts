import { times } from '../../../../lib/times.ts';
import { WORDS } from '../template.ts';
import { drawBlip, drawRuns, drawSkews, switchProfiles, type Run, type Skew } from './runs.ts';
import type { Settings } from './settings.ts';
import { KIB, TICK, WRAP, type Mechanism, type Site, type Transfer } from './site.ts';

export interface Line {
  text: string;
  /** The transfer that the line is the only record of. */
  transfer?: Transfer;
}

/** A version that logs running totals does so at each multiple of this. */
const PROGRESS = 512 * KIB;

type Event = [time: number, text: string, transfer?: Transfer];

/** A process's transfers, with some on and around the period's edges. None falls between two ticks where the clock jumps. */
function drawTransfers(
  site: Site,
  { worker, first, end, fault }: Run,
  density: number,
  skew?: Skew,
): Transfer[] {
  const { random, period } = site;
  const edges = period.flatMap((edge) => [edge - random.int(20, 100), edge, edge + random.int(20, 100)]);
  const ticks = times(end - first, (at) => first + at).filter(
    (tick) => ![skew?.first, skew?.end].includes(tick + 1),
  );
  const within = (tick: number): number => tick * TICK + random.int(50, TICK - 20);
  const large = (time: number, status: number): Transfer =>
    site.send(worker, time, status, random.pick(site.objects.slice(0, 3)));
  return ticks
    .flatMap((tick) => [
      ...times(density, () => site.send(worker, within(tick))),
      ...edges
        .filter((time) => Math.floor(time / TICK) === tick)
        .map((time) => (fault === 'running-totals' ? large(time, 206) : site.send(worker, time, 206))),
      ...(random.chance(fault === 'wrapped-sizes' ? 0.2 : 0.05) ? [large(within(tick), 200)] : []),
      ...(random.chance(fault === 'running-totals' ? 0.15 : 0.03) ? [large(within(tick), 499)] : []),
    ])
    .sort((a, b) => a.time - b.time);
}

/** How a process logs a transfer. What its fault does to the record is noted in the transfer. */
function record(site: Site, { fault }: Run, transfer: Transfer, previous?: Transfer): Event[] {
  const { random } = site;
  const { time, req, object, bytes, seems } = transfer;
  const sizes: Partial<Record<Mechanism, number>> = {
    'kib-sizes': bytes / KIB,
    'padded-sizes': bytes + site.company.padding,
    'wrapped-sizes': bytes % WRAP,
  };
  const size = (fault && sizes[fault]) ?? bytes;
  const key = fault === 'stale-key' && previous && random.chance(0.2) ? previous.key : transfer.key;
  if (fault) seems[fault] = { bytes: size, key, isBilled: transfer.isBilled };
  if (fault === 'dry-run') transfer.isBilled = false;
  const line = (status: number, sent: number): string =>
    `sent req=${req} client=${site.keys.get(transfer.key)?.address} key=${key} object=${object} status=${status} size=${sent} ms=${random.int(2, 90)}`;
  const last: Event = [time, line(transfer.status, size), transfer];
  if (fault !== 'running-totals' || bytes <= PROGRESS) return [last];
  const soFar = times(Math.min(3, Math.ceil(bytes / PROGRESS) - 1), (at) => ({
    time: time - 9 + 3 * at,
    bytes: (at + 1) * PROGRESS,
  }));
  const taken = [
    ...soFar.map((part) => ({ ...transfer, ...part, isBilled: !transfer.isFree })),
    transfer,
  ].filter((part) => site.counts(part));
  seems[fault] = {
    time: taken[0]?.time ?? time,
    bytes: taken.reduce((sum, part) => sum + part.bytes, 0),
    isBilled: true,
  };
  return [...soFar.map((part): Event => [part.time, line(206, part.bytes)]), [time, last[1]]];
}

/** Gives later and smaller transfers of other workers the names of some earlier ones. */
function shareNames(site: Site, plain: Transfer[]): void {
  const pool = site.random.sample(
    plain.filter((transfer) => site.counts(transfer)),
    40,
  );
  for (let left = 3; left > 0; left--) {
    const first = pool.pop() as Transfer;
    const at = pool.findIndex(
      ({ worker, time, bytes }) => worker !== first.worker && time > first.time && bytes < first.bytes,
    );
    const [second] = at < 0 ? [] : pool.splice(at, 1);
    if (second) [second.req, second.seems['shared-ids']] = [first.req, { isBilled: false }];
  }
}

/** The lines that each worker wrote. The last worker is another site's. `density` is the transfers for each tick. */
export function drawLogs(site: Site, settings: Settings, density: number): Map<string, Line[]> {
  const { random } = site;
  const foreign = random.pick(WORDS.filter((word) => !site.workers.includes(word)));
  const runs = drawRuns(site, [...site.workers, foreign], settings);
  const skews = drawSkews(site);
  const sent = new Map(
    runs.flat().map((run) => [run, drawTransfers(site, run, density, skews.get(run.worker))]),
  );
  for (const [run, transfers] of sent) switchProfiles(site, run, transfers, settings);
  if (site.has('shared-ids'))
    shareNames(
      site,
      [...sent].flatMap(([{ fault }, transfers]) => (fault ? [] : transfers)),
    );
  const lengths = new Map<Run | undefined, number>();

  let earlier: Event[] = [];
  const linesOf = (run: Run): Line[] => {
    const { worker, first, end, pid, version, conf, fault, namesake } = run;
    const records = (sent.get(run) ?? []).flatMap((transfer, at, all) =>
      record(site, run, transfer, all[at - 1]),
    );
    const repeats = (fault === 'repeated-record' ? earlier.slice(-4) : []).map(
      ([, text, transfer], at): Event => {
        if (transfer) transfer.seems['repeated-record'] = { bytes: 2 * transfer.bytes };
        return [first * TICK + 5 + 4 * at, text];
      },
    );
    earlier = records;
    const events: Event[] = [
      [first * TICK, `start version=${version} conf=${conf}`],
      ...times(end - first, (at): Event => [(first + at) * TICK, `tick n=${first + at + 1}`]),
      ...repeats,
      ...records,
    ];
    const [skew, blip] = [skews.get(worker), drawBlip(site, run)];
    lengths.set(run, events.length);
    return events
      .sort(([a], [b]) => a - b)
      .map(([time, text, transfer], at) => {
        const isOff = skew && time >= skew.first * TICK && time < skew.end * TICK;
        const isBlip = blip && time > blip.first * TICK && time < blip.end * TICK;
        const shown = time + (isOff ? skew.seconds : 0) + (isBlip ? blip.seconds : 0);
        if (isOff && transfer) transfer.seems[skew.mechanism] = { time: time + skew.seconds };
        if (isBlip && transfer) transfer.seems[blip.mechanism] = { time: time + blip.seconds };
        if (transfer && at < (lengths.get(namesake) ?? 0)) transfer.seems['reused-pid'] = { isBilled: false };
        return {
          text: `${site.stamp(shown)} ${worker}[${pid}] #${String(at + 1).padStart(3, '0')} ${text}`,
          transfer,
        };
      });
  };
  return new Map(runs.map((own) => [own[0]?.worker ?? '', own.flatMap(linesOf)]));
}
