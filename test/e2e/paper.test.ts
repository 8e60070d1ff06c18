import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { hasImage } from '../../scripts/image/local.ts';
import { SCRIPT_HASHES } from '../../src/envs/os/official/files.ts';
import { FILES } from '../../src/envs/shop/manifest.ts';
import {
  chooseFiles,
  expectAccessible,
  link,
  nameModel,
  press,
  runScript,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { FIRST_ANSWER } from '../support/freebase.ts';
import { makeShard } from '../support/mind2web.ts';
import { chatAnswer } from '../support/mock-server.ts';
import { startModels } from '../support/models.ts';
import { hasData, sharedPath } from '../support/shared.ts';
import { webshopFiles } from '../support/shop.ts';
import { asNTriples, startEndpoint } from '../support/sparql-endpoint.ts';

const app = useApp();
const hasVirtuoso = !spawnSync('virtuoso-t', ['-?']).error;

/** WebShop's files and the OS tasks' scripts are not at hand, so stand-ins are put in the cache under their hashes. */
const cacheStandIns = (page) =>
  page.evaluate(
    async (files) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('benchtop'));
      const store = database.transaction('files', 'readwrite').objectStore('files');
      await Promise.all(files.map(([hash, text]) => done(store.put(new TextEncoder().encode(text), hash))));
      database.close();
    },
    [
      ...webshopFiles().map(([, text], index) => [FILES[index].sha256, text]),
      ...SCRIPT_HASHES.map((hash) => [hash, 'true']),
    ],
  );

test.skipIf(!hasData || !hasImage())(
  "the preset goes from not ready to the paper's two tables",
  { timeout: 180_000 },
  async () => {
    const page = await app.open('#/new');
    await page
      .context()
      .route(/^https:/, (route) =>
        route.fulfill({ status: 404, headers: { 'access-control-allow-origin': '*' } }),
      );
    await link(page, 'reproduce the paper').click();
    const row = (name) => page.getByRole('listitem', { name });
    const checked = (text) => page.getByText(text).waitFor({ timeout: 60_000 });
    await page.getByLabel('Tasks per set').fill('1');
    await press(page, 'Check the sets');
    await checked('1 of the 8 sets is ready');
    expect(await row('Database').innerText()).toMatch(/not ready[^]*could not be had/);
    expect(await row('Web browsing').innerText()).toMatch(/needs a Mind2Web shard[^]*test_domain_0.json/);
    await expectAccessible(page);

    const { shard, ranks } = makeShard(1);
    await cacheStandIns(page);
    await page
      .getByRole('textbox', { name: /^SPARQL endpoint/ })
      .fill(await startEndpoint([['m.1', 'a.b.c', 'm.2']]));
    await chooseFiles(page, 'Choose files', ['shard.json', JSON.stringify(shard)]);
    await checked('2 of the 8 sets are ready');
    expect(await row('Web browsing').innerText()).toContain('the official score needs the ranking supplied');
    await chooseFiles(page, 'Choose files', ['ranks.json', JSON.stringify({ ranks })]);
    await checked('3 of the 8 sets are ready');
    await chooseFiles(page, 'Choose a folder', sharedPath('data/alfworld'));
    await page.getByText('Reading…').waitFor({ state: 'hidden' });
    await chooseFiles(page, 'Choose a folder', sharedPath('data/agentbench'));
    await checked('7 of the 8 sets are ready');
    expect(await row('Knowledge graph').innerText()).toMatch(
      /does not seem to hold Freebase[^]*examples\/freebase\/serve.sh/,
    );

    await page.getByRole('textbox', { name: /^SPARQL endpoint/ }).fill(await startEndpoint(FIRST_ANSWER));
    await page.getByText('The set-up has changed since the check.').waitFor();
    await page.getByLabel('Price per million in').fill('2');
    await press(page, 'Check again');
    await checked(/8 of the 8 sets are ready: 8 episodes, from about [\d,]+ tokens, costing 0\.\d+/);

    await nameModel(page, await startModels(chatAnswer('No.')), 'tiny');
    await press(page, 'Play all eight sets');
    const card = page.getByRole('region', { name: 'Overall score' });
    const [scores, endings] = ['Table of scores', 'Table of endings'].map((name) =>
      card.getByRole('group', { name }).locator('tbody tr'),
    );
    await expect.poll(() => endings.count(), { timeout: 90_000 }).toBe(8);
    expect(await card.innerText()).toMatch(
      /There is no overall score.*agentbench\/os \(1 of its 144 tasks done\)/,
    );
    expect(await scores.count()).toBe(30);
    expect(await scores.nth(0).innerText()).toMatch(/tiny\t–(\t\d+\.\d\*){8}$/);
    expect(await scores.nth(1).innerText()).toBe(
      'gpt-4\t4.01\t42.4\t32.0\t58.8\t74.5\t16.6\t78.0\t61.1\t29.0',
    );
    expect(await endings.nth(0).innerText()).toBe(
      'db\t1\t0.0 (37.9)\t0.0 (0.7)\t100.0 (53.3)\t0.0 (0.0)\t0.0 (8.0)',
    );
    await expectAccessible(page);
  },
);

function launcher() {
  const cwd = scratchFolder();
  return (line, ...more) =>
    runScript('benchtop', [...line.split(' '), ...more], { cwd, env: { BENCHTOP_CACHE: cwd } });
}

test('the launcher lists what is not ready, and plays the rest only when told to', async () => {
  const benchtop = launcher();
  const line = 'paper --offline --limit 2 --price 1,2 --model noop --out run.jsonl';
  const refused = await benchtop(line);
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(/agentbench\/cards +ready: 2 episodes, from about [\d,]+ tokens, costing/);
  expect(refused.stderr).toMatch(/agentbench\/browse +not ready: .*--data.*\n +Get Mind2Web's/);
  expect(refused.stderr).toContain('add --ready-only');

  const { code, stderr } = await benchtop(line, '--ready-only');
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /Table 3[^]*\n> Do nothing +– +– +– +– +\d+\.\d\* +–[^]*Table 4[^]*\n +cards +2 [^]*There is no overall score/,
  );
  // The database has become ready since.
  const resumed = await benchtop(
    line,
    '--ready-only',
    '--resume',
    ...(hasData ? ['--data', sharedPath('data/agentbench')] : []),
  );
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining('Table 4') });
  expect(resumed.stderr).not.toContain('agentbench/db, text');
});

test.skipIf(!hasData || !hasVirtuoso)(
  'the recipe for Freebase serves the page from a real Virtuoso',
  async () => {
    const folder = scratchFolder();
    writeFileSync(path.join(folder, 'part.nt.gz'), gzipSync(asNTriples(FIRST_ANSWER)));
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    const recipe = path.resolve(import.meta.dirname, '../../examples/freebase/serve.sh');
    const server = spawn(recipe, [folder, port], {
      env: { ...process.env, BUFFERS: '5000' },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))));
    let printed = '';
    server.stdout.on('data', (text) => (printed += text));
    await expect.poll(() => printed, { timeout: 60_000 }).toContain('The SPARQL endpoint is');

    const endpoint = /endpoint is (\S+)/.exec(printed)[1];
    const line = 'run --pack agentbench/kg --model reference --limit 2 --out run.jsonl --data';
    const { stderr } = await launcher()(line, sharedPath('data/agentbench'), '--sparql', endpoint);
    expect(stderr).toContain('agentbench/kg, text: 50.0%');
  },
);
