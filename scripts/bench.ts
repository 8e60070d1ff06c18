import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { ensureBrowser, QUIET_FLAGS } from '../src/cli/browser.ts';
import { serveApp } from '../src/cli/server.ts';
import type { Bench, Figure } from './bench/bench.ts';
import { bigFile } from './bench/big-file.ts';
import { browse } from './bench/browse.ts';
import { busy } from './bench/busy.ts';
import { code } from './bench/code.ts';
import { diagnoses } from './bench/diagnoses.ts';
import { env } from './bench/env.ts';
import { firstLoad } from './bench/first-load.ts';
import { gguf } from './bench/gguf.ts';
import { hard } from './bench/hard.ts';
import { lab } from './bench/lab.ts';
import { longRun } from './bench/long-run.ts';
import { ledger } from './bench/ledger.ts';
import { officialDb } from './bench/official-db.ts';
import { peers } from './bench/peers.ts';
import { promptCache } from './bench/prompt-cache.ts';
import { quickTokens } from './bench/quick-tokens.ts';
import { worlds } from './bench/worlds.ts';
import { shell } from './bench/shell.ts';
import { shop } from './bench/shop.ts';
import { tables } from './bench/tables.ts';
import { toolbox } from './bench/toolbox.ts';
import { verify } from './bench/verify.ts';
import { buildAppIfStale } from './build-app.ts';
import { dataFolders } from './data-folders.ts';

const BENCHES: Record<string, Bench> = {
  'first-load': firstLoad,
  'official-db': officialDb,
  'prompt-cache': promptCache,
  gguf,
  'quick-tokens': quickTokens,
  worlds,
  browse,
  shell,
  code,
  lab,
  tables,
  diagnoses,
  verify,
  'long-run': longRun,
  'big-file': bigFile,
  busy,
  env,
  peers,
  shop,
  toolbox,
  ledger,
  hard,
};

function describe({ name, value, unit, budget, least }: Figure): string {
  const verdict =
    budget === undefined ? '' : ` (${value <= budget ? 'within' : 'OVER'} the budget of ${budget} ${unit})`;
  const goal =
    least === undefined ? '' : ` (${value >= least ? 'meets' : 'MISSES'} the goal of ${least} ${unit})`;
  return `  ${name}: ${Number(value.toPrecision(4))} ${unit}${verdict}${goal}`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string', multiple: true }, gguf: { type: 'string' } },
});
const names = positionals.length > 0 ? positionals : Object.keys(BENCHES);

await buildAppIfStale();
const server = await serveApp(0);
const browser = await chromium.launch({ executablePath: ensureBrowser(), args: QUIET_FLAGS });
console.log(`${cpus().length} × ${cpus()[0]?.model}, Chromium ${browser.version()}, Node ${process.version}`);
for (const name of names) {
  console.log(name);
  try {
    const bench = BENCHES[name];
    if (!bench) throw new Error(`there is no such bench. There are: ${Object.keys(BENCHES).join(', ')}`);
    for await (const figure of bench({
      url: server.url,
      browser,
      data: dataFolders(values.data),
      gguf: values.gguf,
    }))
      console.log(describe(figure));
  } catch (error) {
    console.log(`  not measured: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
await browser.close();
await server.close();
