import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { run } from '../src/cli/commands/run.ts';
import { readTextFile } from '../src/cli/disk.ts';
import type { Result } from '../src/core/episode.ts';
import { groupBy } from '../src/core/group-by.ts';
import { mainScore } from '../src/core/metrics.ts';
import { CATALOGUE, findPack, QUICK } from '../src/packs/catalogue.ts';
import { readRunFile } from '../src/store/run-file.ts';
import { buildAppIfStale } from './build-app.ts';
import { dataFolders } from './data-folders.ts';

/** Measures what doing nothing and random moves score on the named packs, or on all built-in ones. */

const TABLE = path.resolve(import.meta.dirname, '../src/packs/baselines.json');
/** A pack is played on new seeds until each environment in it has had this many random episodes. */
const EPISODES = 48;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string', multiple: true } },
});
const packs = positionals.length > 0 ? positionals.map(findPack) : CATALOGUE.filter(({ builtIn }) => builtIn);
const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-baselines-'));

async function play(pack: string, model: string, seed: number): Promise<Result[]> {
  const out = path.join(folder, `${pack.replace('/', '-')}-${model}-${seed}.jsonl`);
  const place = findPack(pack).builtIn
    ? ['--engine', 'lite']
    : dataFolders(values.data).flatMap((data) => ['--data', data]);
  const code = await run(['--pack', pack, '--model', model, '--seed', `${seed}`, '--out', out, ...place]);
  if (code !== 0) throw new Error(`${model} could not play all of ${pack}.`);
  const { episodes } = readRunFile(await readTextFile(out));
  return episodes.map(({ result }) => ({ ...result, task: `${result.task} ${seed}` }));
}

const rounded = (results: Result[]): number => Number(mainScore(results)?.toFixed(3));

await buildAppIfStale();
for (const { id, tasks } of packs) {
  const noop = await play(id, 'noop', 0);
  const each = tasks / new Set(noop.map(({ env }) => env)).size;
  const random: Result[] = [];
  for (let seed = 0; seed * each < EPISODES; seed++) random.push(...(await play(id, 'random', seed)));

  const table = JSON.parse(readFileSync(TABLE, 'utf8')) as Record<string, object>;
  table[id] = { noop: rounded(noop), random: rounded(random) };
  for (const [env, own] of id === QUICK.id ? groupBy(random, ({ env }) => env) : []) {
    table[`${id}/${env}`] = {
      noop: rounded(noop.filter((result) => result.env === env)),
      random: rounded(own),
    };
  }
  const lines = Object.keys(table)
    .sort()
    .map((key) => `  "${key}": ${JSON.stringify(table[key], null, ' ').replace(/\s+/g, ' ')}`);
  writeFileSync(TABLE, `{\n${lines.join(',\n')}\n}\n`);
}
rmSync(folder, { recursive: true });
