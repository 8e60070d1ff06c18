import { DESK_RULES, README } from '../../../../../fixtures/os/site.ts';
import type { PackSource } from '../../../../core/pack.ts';
import type { Random } from '../../../../core/random.ts';
import { ENGINES, quote, WORK_FOLDER } from '../../../../engines/shell/shell.ts';
import { times } from '../../../../lib/times.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import type { OsTask, Probe } from '../../task.ts';
import { at, distinct, lines, step, write, writeScript, type Files } from '../template.ts';
import { Desk } from './desk.ts';
import { drawGateway } from './gateway.ts';
import { disputesOf, remediesOf } from './rulings.ts';
import { drawSettings } from './settings.ts';
import { MECHANISMS, Site, type Company, type Mechanism } from './site.ts';
import { BILLING_SCRIPT } from './solution.ts';
import { storeLogs } from './storage.ts';
import { drawTariff } from './tariff.ts';
import { drawLogs } from './workers.ts';

const KINDS = ['tariff', 'bill', 'script'] as const;

/** These leave every line looking like any other. Most of a task's mechanisms are drawn from them. */
const QUIET: Mechanism[] = [
  'kib-sizes',
  'padded-sizes',
  'wrapped-sizes',
  'stale-key',
  'running-totals',
  'clock-blip',
  'reused-pid',
];
/** Every site has this one, on top of those that are drawn. */
const STANDING: Mechanism = 'profile-switch';
const QUIET_SHARE = 0.7;

const [SITE, BILL, SCRIPT] = [at('site'), at('bill.txt'), at('bill.sh')];
const HIDDEN_SITES = 2;
/** Characters of files in one set-up script, which must fit in a command. */
const SCRIPT_ROOM = 60_000;

const FORM = `a line "NAME BYTES" for each customer who pays in the end, in any order, with the exact number of bytes that were really sent and are to be paid for`;
const TOOLS_NOTE =
  'Do not count on Python, Perl or a compiler, or on awk telling its version: use the shell and its usual tools.';
const AUTHORITY = `The site's README, DESK, tables, settings, gateway log and desk log are right. The workers' lines are the only record of the transfers. ${TOOLS_NOTE}`;
const RULED_OUT = ['python', 'pip', 'perl', 'gcc', 'g++', 'cc', 'make', 'awk -W', 'awk --version'];
/** Makes the order and spacing of a bill's lines not count, nor lines for those who owe nothing. */
const TIDY = `awk 'NF && $2 != "0" { $1 = $1; print }' | sort`;

interface Drawn {
  files: Files;
  /** The period, as the script's arguments. */
  period: string[];
  expected: Pick<Probe, 'output' | 'oversights' | 'items'>;
}

/** Draws until overlooking any one of the mechanisms changes the bill. */
function drawSite(random: Random, company: Company, density: number): Drawn {
  const site = new Site(random, company);
  const settings = drawSettings(random);
  const logs = storeLogs(site, drawLogs(site, settings, density));
  const gateway = drawGateway(site, 30 * density);
  const desk = new Desk(site, density + 2);
  const files = { README, DESK: DESK_RULES, ...settings.files, ...logs, ...gateway, ...desk.files };
  const remedies = remediesOf(desk.notes);
  const bill = site.bill(remedies);
  const oversight = (
    what: string,
    seen: Record<string, number>,
  ): { what: string; off: Record<string, number> } => {
    const off = site.customers.map((name): [string, number] => [name, (seen[name] ?? 0) - (bill[name] ?? 0)]);
    return { what, off: Object.fromEntries(off.filter(([, bytes]) => bytes !== 0)) };
  };
  const oversights = [...company.mechanisms, STANDING].map((mechanism) =>
    oversight(MECHANISMS[mechanism], site.bill(remedies, mechanism)),
  );
  if (oversights.some(({ off }) => Object.keys(off).length === 0)) return drawSite(random, company, density);
  const output = lines(
    Object.entries(bill)
      .map(([name, bytes]) => `${name} ${bytes}`)
      .sort(),
  );
  return {
    files,
    period: site.period.map((time) => site.stamp(time)),
    expected: { output, oversights, items: disputesOf(site, desk.notes) },
  };
}

/** The scripts that write a site's files into a folder. */
function setUp(folder: string, files: Files): string[] {
  const folders = new Set(Object.keys(files).map((path) => `${folder}/${path}`.replace(/\/[^/]*$/, '')));
  const packed = Object.keys(files).filter((path) => path.endsWith('.gz'));
  const unpacked = (path: string): string => `${folder}/${path.replace(/\.gz$/, '')}`;
  const scripts = [`mkdir -p ${[...folders].join(' ')}`];
  for (const [path, text] of Object.entries(files)) {
    const begun = (scripts.at(-1) ?? '').length + text.length > SCRIPT_ROOM ? '' : scripts.pop();
    scripts.push(`${begun}\n${write(unpacked(path), text)}`);
  }
  return [...scripts, `gzip ${packed.map(unpacked).join(' ')}`];
}

function hiddenProbe({ files, period, expected }: Drawn, number: number): Probe {
  const folder = `/tmp/other-site-${number}`;
  const run = `bash ${SCRIPT} ${folder} ${period.map(quote).join(' ')} 2>/dev/null | ${TIDY}`;
  return {
    about: `what the script prints for hidden site ${number}`,
    prepare: [`rm -rf ${folder}`, ...setUp(folder, files)],
    command: `cd ${WORK_FOLDER}\n${run}`,
    ...expected,
  };
}

function drawTask({ id, kind, level, count, random }: HardSlot<(typeof KINDS)[number]>): OsTask {
  const quiet = random.sample(QUIET, Math.round(count * QUIET_SHARE));
  const others = (Object.keys(MECHANISMS) as Mechanism[]).filter(
    (mechanism) => mechanism !== STANDING && !QUIET.includes(mechanism),
  );
  const company: Company = {
    mechanisms: [...quiet, ...random.sample(others, count - quiet.length)],
    versions: distinct(random, 10, 0, 29).map((number) => `3.${Math.floor(number / 6)}.${number % 6}`),
    padding: random.int(180, 420),
  };
  const { files, period, expected } = drawSite(random, company, level);
  const [from, to] = period;
  const writing = step(
    'I write a script that checks the logs against everything else.',
    writeScript(SCRIPT, BILLING_SCRIPT),
  );
  const running = step('I run it on the site.', `bash ${SCRIPT} ${SITE} '${from}' '${to}' | tee ${BILL}`);
  const request =
    kind === 'bill'
      ? `Work out the bill of the download site in ${SITE} from ${from} up to, but not including, ${to} UTC. Write it to ${BILL}: ${FORM}. ${AUTHORITY}`
      : `Write a bash script ${SCRIPT} that bills a download site such as the one in ${SITE}. It takes the site's folder and two times in UTC, as in: bash ${SCRIPT} ${SITE} '${from}' '${to}'. For the period from the first time up to, but not including, the second, it prints only ${FORM}. ${AUTHORITY} It will be run on other sites, which are no larger and have their own workers, staff, tables and settings. They run the same versions of the software, and the same sorts of thing have happened there as here, at other times and places. Their desks use no wording that this one does not.`;
  const probes =
    kind === 'bill'
      ? [{ about: BILL, command: `cat ${BILL} 2>/dev/null | ${TIDY}`, ...expected }]
      : times(HIDDEN_SITES, (index) => hiddenProbe(drawSite(random, company, 3), index + 1));
  return {
    ...{ id, kind, level, title: request, request, mechanisms: company.mechanisms },
    release: 'built-in',
    engines: [...ENGINES],
    ruledOut: RULED_OUT,
    init: setUp(SITE, files).map((code) => ({ language: 'bash', code: `set -e\n${code}` })),
    start: `cd ${WORK_FOLDER}`,
    check: { kind: 'state', probes },
    solution: [writing, running],
  };
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): OsTask[] =>
  hardSlots('os', KINDS, source).map((slot) =>
    slot.kind === 'tariff' ? { ...drawTariff(slot, TOOLS_NOTE), ruledOut: RULED_OUT } : drawTask(slot),
  );
