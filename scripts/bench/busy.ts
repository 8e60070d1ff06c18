import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { episodeKey, type Result } from '../../src/core/episode.ts';
import type { Figure } from './bench.ts';

const LAUNCHER = path.resolve(import.meta.dirname, '../benchtop.ts');
const TRIALS = 32;

/** The right answer to `dearest-1` at seed 0, by way of a needless join that takes about a second. */
const SLOW_BUT_RIGHT = [
  'Action: Operation\n```sql\nSELECT COUNT(*) FROM products a, products b, products c, products d, products e, products f, products g WHERE a.id + g.id > 0\n```',
  'Action: Answer\nFinal Answer: ["Spoke Light"]',
];

/** Plays the same runs at concurrency 1 and 64, while this process keeps every core busy. */
export async function* busy(): AsyncGenerator<Figure> {
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-bench-'));
  const script = path.join(folder, 'script.json');
  writeFileSync(script, JSON.stringify({ 'dearest-1': SLOW_BUT_RIGHT }));
  const runs = {
    'the reference solver on the quick pack': '--model reference --pack quick'.split(' '),
    'the reference solver on Linux': '--model reference --pack os --limit 12 --engine linux'.split(' '),
    'a slow join': [
      ...`--pack db --task dearest-1 --trials ${TRIALS} --model`.split(' '),
      `script:${script}`,
    ],
  };

  async function play(flags: string[], concurrency: number): Promise<Map<string, Result>> {
    const out = path.join(folder, 'run.jsonl');
    rmSync(out, { force: true });
    const args = ['run', ...flags, '--offline', '--concurrency', String(concurrency), '--out', out];
    await promisify(execFile)(process.execPath, [...process.execArgv, LAUNCHER, ...args]);
    const lines = readFileSync(out, 'utf8').trim().split('\n').slice(1);
    return new Map(lines.map((line) => JSON.parse(line) as Result).map((each) => [episodeKey(each), each]));
  }

  const hogs = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
  try {
    for (const [name, flags] of Object.entries(runs)) {
      const [alone, crowded] = [await play(flags, 1), await play(flags, 64)];
      const differing = [...alone].filter(([key, { score }]) => crowded.get(key)?.score !== score);
      const late = [...alone.values(), ...crowded.values()].filter(({ timeouts }) => timeouts);
      const passed = [...crowded.values()].filter(({ score }) => score === 1);
      yield { name: `${name}, passed at 64`, value: passed.length, unit: 'episodes', least: alone.size };
      yield { name: 'with another score at 1', value: differing.length, unit: 'episodes', budget: 0 };
      yield { name: 'that met a time limit', value: late.length, unit: 'episodes', budget: 0 };
    }
  } finally {
    await Promise.all(hogs.map((hog) => hog.terminate()));
    rmSync(folder, { recursive: true, force: true });
  }
}
