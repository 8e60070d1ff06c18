import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sum } from '../../src/core/statistics.ts';
import { episodeLine, headerLine, readRunFile, type RunFile } from '../../src/store/run-file.ts';
import { buildLibraryIfStale } from '../library/build.ts';
import type { Figure } from './bench.ts';

const LAUNCHER = path.resolve(import.meta.dirname, '../../dist/lib/bin.js');
const SAMPLE_MS = 100;
/** The step limit makes some episodes fail, so that a report has logs to diagnose. */
const RUN = 'run --pack household --model reference --max-steps 20 --offline'.split(' ');

/** A file of Linux's about a process, which may end at any moment. */
function about(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function familyOf(root: number): number[] {
  const all = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = new Map(
    all.map((pid) => [pid, Number(about(pid, 'stat').split(') ').at(-1)?.split(' ')[1])]),
  );
  const below = (pid: number): number[] => [
    pid,
    ...all.filter((one) => parents.get(one) === pid).flatMap(below),
  ];
  return below(root);
}

/**
 * Sums kinds of proportional set size, in which a page that several processes share counts once in all.
 */
function megabytesIn(rollups: string, kinds: string): number {
  const sizes = [...rollups.matchAll(new RegExp(`^(?:${kinds}):\\s*(\\d+)`, 'gm'))];
  return (sum(sizes.map(([, kilobytes]) => Number(kilobytes))) * 1024) / 1e6;
}

interface Cost {
  seconds: number;
  /** The memory that the launcher and all processes of its browser have taken. */
  peak: number;
  /** The same with the files that they have mapped, which are mostly their programs. */
  withFiles: number;
}

async function launch(args: string[], cache: string): Promise<Cost> {
  const began = performance.now();
  const env = { ...process.env, BENCHTOP_CACHE: cache };
  const child = spawn(process.execPath, [LAUNCHER, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let [peak, withFiles, told] = [0, 0, ''];
  child.stderr.on('data', (text) => (told += text));
  const timer = setInterval(() => {
    const rollups = familyOf(child.pid as number)
      .map((pid) => about(pid, 'smaps_rollup'))
      .join('');
    peak = Math.max(peak, megabytesIn(rollups, 'Pss_Anon|Pss_Shmem'));
    withFiles = Math.max(withFiles, megabytesIn(rollups, 'Pss'));
  }, SAMPLE_MS);
  const [code] = (await once(child, 'close').finally(() => clearInterval(timer))) as [number];
  if (code !== 0) throw new Error(`benchtop ${args[0]} failed: ${told.slice(-400)}`);
  return { seconds: (performance.now() - began) / 1000, peak, withFiles };
}

/** Repeats a run's episodes as further trials, up to a size. The run lacks its last trial. Gives the number of trials. */
function writeLongRun(file: string, { run, episodes }: RunFile, bytes: number): number {
  const linesOf = (trial: number): string =>
    episodes.map(({ result, log }) => episodeLine({ result: { ...result, trial }, log })).join('');
  const trials = Math.ceil(bytes / Buffer.byteLength(linesOf(0))) + 1;
  writeFileSync(
    file,
    headerLine({ ...run, config: { ...run.config, trials }, planned: trials * episodes.length }),
  );
  for (let trial = 0; trial < trials - 1; trial++) appendFileSync(file, linesOf(trial));
  return trials;
}

export async function* bigFile(): AsyncGenerator<Figure> {
  if (process.platform !== 'linux') throw new Error('it reads the memory of processes as Linux gives it');
  await buildLibraryIfStale();
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-bench-'));
  const file = path.join(folder, 'run.jsonl');
  try {
    const fresh = await launch([...RUN, '--out', file], path.join(folder, 'fresh'));
    yield { name: 'a new run of one trial, peak', value: fresh.peak, unit: 'MB' };
    const text = readFileSync(file, 'utf8');
    const sample = readRunFile({ name: file, text });
    yield {
      name: '1,000 household episodes',
      value: text.length / sample.episodes.length / 1000,
      unit: 'MB',
    };

    const first = new Map<string, number>();
    for (const megabytes of [100, 1000]) {
      const trials = writeLongRun(file, sample, megabytes * 1e6);
      yield {
        name: `a file of ${megabytes} MB`,
        value: (trials - 1) * sample.episodes.length,
        unit: 'episodes',
      };
      const commands = {
        report: ['report', file],
        resume: [...RUN, '--trials', `${trials}`, '--resume', '--out', file],
      };
      for (const [name, args] of Object.entries(commands)) {
        const { seconds, peak, withFiles } = await launch(args, path.join(folder, `${megabytes}`));
        yield { name: `${name}, peak`, value: peak, unit: 'MB', budget: 500 };
        yield { name: `${name}, with mapped files`, value: withFiles, unit: 'MB' };
        yield { name: `${name}, time`, value: seconds, unit: 's' };
        const shorter = first.get(name);
        if (shorter)
          yield { name: `${name}, against 100 MB`, value: seconds / shorter, unit: 'times', budget: 12 };
        first.set(name, seconds);
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
