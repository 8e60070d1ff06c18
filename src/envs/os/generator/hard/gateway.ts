import { GATEWAY_REMARKS } from '../../../../../fixtures/os/site.ts';
import { times } from '../../../../lib/times.ts';
import { lines, type Files } from '../template.ts';
import { TICK, TICKS, type Site } from './site.ts';

type Entry = [time: number, text: string];

const DAY = TICKS * TICK;

/** A key changes hands twice: within the period or, without the mechanism, before it. No transfer ends at those moments. */
function moveKey(site: Site, key: string, holder: string): Entry[] {
  const { random } = site;
  const [first = '', second = ''] = random.sample(
    site.customers.filter((customer) => customer !== holder),
    2,
  );
  const ticks = site.has('key-moved')
    ? [random.int(17, 23), random.int(29, 41)]
    : [random.int(1, 4), random.int(5, 9)];
  const [early = 0, late = 0] = ticks.map((tick) => tick * TICK + 30);
  const moves = [
    { time: early, key, from: first, to: second },
    { time: late, key, from: second, to: holder },
  ];
  site.moves.push(...moves);
  return moves.map(({ time, from, to }) => [time, `desk ${key} passed from ${from} to ${to}`]);
}

function remark(site: Site): Entry {
  const { random } = site;
  const [time, key] = [random.int(0, DAY), random.pick([...site.keys.keys()])];
  const wording = random.pick(GATEWAY_REMARKS);
  const holder = site.holderOf(key, time);
  const slots: Record<string, string | number> = {
    key,
    customer: wording.includes('refused')
      ? random.pick(site.customers.filter((other) => other !== holder))
      : holder,
    worker: random.pick(site.workers),
    number: random.int(3, 900),
  };
  return [time, wording.replace(/\{(\w+)\}/g, (_, name: string) => String(slots[name]))];
}

export const table = (heading: string, rows: (string | number)[][]): string =>
  lines([heading.replaceAll(' ', '\t'), ...rows.map((row) => row.join('\t')).sort()]);

/** The gateway's log and the site's tables. */
export function drawGateway(site: Site, remarks: number): Files {
  const entries = [
    ...times(TICKS, (tick): Entry => [tick * TICK, `tick n=${tick + 1}`]),
    ...site.random.sample([...site.keys], 6).flatMap(([key, { holder }]) => moveKey(site, key, holder)),
    ...site.switches.map(({ time, worker, conf }): Entry => [time, `health ${worker} now runs on ${conf}`]),
    ...times(remarks, () => remark(site)),
  ];
  return {
    'gateway.log': lines(
      entries.sort(([a], [b]) => a - b).map(([time, text]) => `${site.stamp(time)} ${text}`),
    ),
    'workers.tsv': table(
      'worker rack',
      site.workers.map((worker) => [worker, `r${site.random.int(1, 9)}`]),
    ),
    'customers.tsv': table(
      'customer paid_by',
      site.customers.map((name) => [name, site.payers.get(name) ?? '-']),
    ),
    'keys.tsv': table(
      'key holder address',
      [...site.keys].map(([key, { holder, address }]) => [key, holder, address]),
    ),
    'objects.tsv': table(
      'object type bytes',
      site.objects.map(({ name, type, bytes }) => [name, type, bytes]),
    ),
  };
}
