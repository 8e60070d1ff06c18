// Measures what doing nothing, random moves and the trick score on the named packs, or on all built-in ones.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CATALOGUE, findPack } from '../src/packs/catalogue.ts';
import { buildAppIfStale } from './build-app.ts';
import { dataFolders } from './data-folders.ts';
import { measureBaselines } from './measure-baselines.ts';

const TABLE = path.resolve(import.meta.dirname, '../src/packs/baselines.json');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string', multiple: true } },
});
const packs = positionals.length > 0 ? positionals.map(findPack) : CATALOGUE.filter(({ builtIn }) => builtIn);

await buildAppIfStale();
for (const { id } of packs) {
  const measured = await measureBaselines(id, dataFolders(values.data));
  const table = { ...(JSON.parse(readFileSync(TABLE, 'utf8')) as Record<string, object>), ...measured };
  const lines = Object.keys(table)
    .sort()
    .map((key) => `  "${key}": ${JSON.stringify(table[key], null, ' ').replace(/\s+/g, ' ')}`);
  writeFileSync(TABLE, `{\n${lines.join(',\n')}\n}\n`);
}
