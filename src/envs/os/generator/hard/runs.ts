import { distinct } from '../template.ts';
import type { Settings } from './settings.ts';
import { HABITS, TICK, TICKS, type Mechanism, type Site, type Transfer } from './site.ts';

/** One process of a worker, from one tick up to another. */
export interface Run {
  worker: string;
  first: number;
  end: number;
  pid: number;
  version: string;
  conf: string;
  fault?: Mechanism;
  /** The earlier process of the same worker that had the same id. */
  namesake?: Run;
}

/** A clock that is off by some seconds from one tick up to another. */
export interface Skew {
  mechanism: Mechanism;
  first: number;
  end: number;
  seconds: number;
}

/** Five processes for each worker. Each fault has one of those that reach into the period. */
export function drawRuns(site: Site, workers: string[], { live, dry }: Settings): Run[][] {
  const { random, company } = site;
  const harmless = company.versions.filter(
    (_, at) => !HABITS.some((habit, index) => index === at && site.has(habit)),
  );
  const pids = distinct(random, 5 * workers.length, 1000, 1400);
  const runs = workers.map((worker) => {
    const starts = [0, random.int(4, 8), random.int(16, 22), random.int(28, 33), random.int(42, 45)];
    return starts.map((first, at): Run => {
      return {
        worker,
        first,
        end: starts[at + 1] ?? TICKS,
        pid: pids.pop() as number,
        version: random.pick(harmless),
        conf: random.pick(live),
      };
    });
  });
  const [a = [], b = [], c = [], d = []] = random.shuffle(runs.slice(0, site.workers.length));
  // The second and the fourth process of a worker each hold an edge of the period.
  const [blipping, running, reusing] = [b, c, d].map((own) => own[random.pick([1, 3])]);
  const spare = [a[3], ...[b, c, d].flatMap((own) => own.slice(1, 4))].filter(
    (run) => ![blipping, running, reusing].includes(run),
  );
  const free = [reusing, ...random.shuffle(spare)];
  const plant = (fault: Mechanism, run: Run | undefined, changes: Partial<Run>): void => {
    if (run && site.has(fault)) Object.assign(run, { fault, ...changes });
  };
  plant('repeated-record', a[2], {});
  plant('clock-blip', blipping, {});
  for (const habit of random.shuffle(HABITS.filter((one) => site.has(one))))
    plant(habit, habit === 'running-totals' ? running : free.shift(), {
      version: company.versions[HABITS.indexOf(habit)],
    });
  plant('dry-run', free.shift(), { conf: dry });
  if (site.has('reused-pid')) Object.assign(d[3] as Run, { pid: d[1]?.pid, namesake: d[1] });
  return runs;
}

/** A process changes its profile now and then, mostly to one that delivers. No transfer ends at those moments. */
export function switchProfiles(site: Site, run: Run, transfers: Transfer[], { live, dry }: Settings): void {
  const { random } = site;
  const { worker, first, end, fault } = run;
  if (fault === 'dry-run' || !site.workers.includes(worker)) return;
  let isDry = false;
  for (let tick = first + 1; tick < end; tick++) {
    if (random.chance(0.3)) {
      isDry = !fault && random.chance(0.2);
      site.switches.push({ time: tick * TICK + 40, worker, conf: isDry ? dry : random.pick(live) });
    }
    if (!isDry) continue;
    for (const transfer of transfers.filter(({ time }) => Math.floor(time / TICK) === tick)) {
      transfer.seems['profile-switch'] = { isBilled: transfer.isBilled };
      transfer.isBilled = false;
    }
  }
}

export function drawSkews(site: Site): Map<string, Skew> {
  const { random } = site;
  const [steady = '', stepping = ''] = random.sample(site.workers, 2);
  const seconds = (): number => random.pick([-1, 1]) * random.int(130, 560);
  const edge = Math.floor(random.pick(site.period) / TICK);
  const skews: [string, Skew][] = [
    [steady, { mechanism: 'skewed-clock', first: 0, end: Infinity, seconds: seconds() }],
    [
      stepping,
      {
        mechanism: 'clock-step',
        first: edge - random.int(1, 3),
        end: edge + random.int(2, 4),
        seconds: seconds(),
      },
    ],
  ];
  return new Map(skews.filter(([, { mechanism }]) => site.has(mechanism)));
}

/** A clock that is hours off between two ticks, and right at both. It moves what lies between them across an edge of the period. */
export function drawBlip(site: Site, { first, end, fault }: Run): Skew | undefined {
  const edge = site.period.map((time) => Math.floor(time / TICK)).find((tick) => tick > first && tick < end);
  if (fault !== 'clock-blip' || !edge) return undefined;
  const side = site.random.pick([-1, 1]);
  return {
    mechanism: fault,
    first: edge + side,
    end: edge + side + 1,
    seconds: -side * site.random.int(2, 3) * 3600,
  };
}
