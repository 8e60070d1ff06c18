import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { run } from '../src/cli/commands/run.ts';
import { readTextFile } from '../src/cli/disk.ts';
import type { Result } from '../src/core/episode.ts';
import { mainScore } from '../src/core/metrics.ts';
import { findPack, isMixed } from '../src/packs/catalogue.ts';
import { readRunFile } from '../src/store/run-file.ts';

/** A pack is played on new seeds until each environment in it has had this many episodes. */
const EPISODES = 48;

async function play(pack: string, model: string, seed: number, dataFolders: string[]): Promise<Result[]> {
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-baselines-'));
  const out = path.join(folder, 'run.jsonl');
  const place = findPack(pack).builtIn
    ? ['--engine', 'lite']
    : dataFolders.flatMap((data) => ['--data', data]);
  try {
    const code = await run(['--pack', pack, '--model', model, '--seed', `${seed}`, '--out', out, ...place]);
    if (code !== 0) throw new Error(`${model} could not play all of ${pack}.`);
    const { episodes } = readRunFile(await readTextFile(out));
    return episodes.map(({ result }) => ({ ...result, task: `${result.task} ${seed}` }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const rounded = (results: Result[]): number => Number(mainScore(results)?.toFixed(3));

/** Plays a pack with the baselines in the built page, and returns its entries for `baselines.json`. */
export async function measureBaselines(
  id: string,
  dataFolders: string[] = [],
): Promise<Record<string, object>> {
  const noop = await play(id, 'noop', 0, dataFolders);
  const each = findPack(id).tasks / new Set(noop.map(({ env }) => env)).size;
  const { builtIn, hard } = findPack(id);
  const played = new Map([['noop', noop]]);
  for (const model of builtIn ? ['random', 'trick'] : ['random']) {
    const results: Result[] = [];
    // Random moves take long to use up a hard task's steps, so those packs are played once.
    for (let seed = 0; seed * each < (hard ? 1 : EPISODES); seed++)
      results.push(...(await play(id, model, seed, dataFolders)));
    played.set(model, results);
  }

  const entryOf = (env?: string): object =>
    Object.fromEntries(
      [...played].map(([model, results]) => [
        model,
        rounded(results.filter((result) => !env || result.env === env)),
      ]),
    );
  const parts = isMixed(id) ? [...new Set(noop.map(({ env }) => env))] : [];
  return { [id]: entryOf(), ...Object.fromEntries(parts.map((env) => [`${id}/${env}`, entryOf(env)])) };
}
