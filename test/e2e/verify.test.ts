import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_RUN_FILE_BYTES } from '../../src/lib/limits.ts';
import { href } from '../../src/ui/routes.ts';
import {
  chooseFiles,
  expectAccessible,
  exportedText,
  parseLines,
  press,
  runScript,
  scratchFolder,
  shownAddress,
  useApp,
} from '../support/app.ts';
import { jsonl } from '../support/db.ts';
import { startMockServer } from '../support/mock-server.ts';

const app = useApp();
const OLD = path.resolve(import.meta.dirname, '../fixtures/format-1');

/** Gives the first episode a pass that it did not earn. */
function raised(text) {
  const [header, ...episodes] = parseLines(text);
  episodes.find(({ score }) => score === 0).score = 1;
  return jsonl({ ...header, verification: { verified: 2, changed: 0, unverifiable: 0 } }, ...episodes);
}

async function playTwoTasks(player) {
  const page = await app.open('#/new');
  await press(page, player);
  await page.getByLabel('Tasks per pack').fill('2');
  await press(page, 'Start the run');
  await page.getByText('n = 2').first().waitFor();
  return page;
}

test('the launcher verifies with the task files of --data, and exits with 3 for a raised score', async () => {
  const cwd = scratchFolder();
  for (const folder of ['empty', 'data']) mkdirSync(path.join(cwd, folder));
  copyFileSync(path.join(OLD, 'pack.json'), path.join(cwd, 'data', 'renamed.json'));
  copyFileSync(path.join(OLD, 'run.jsonl'), path.join(cwd, 'run.jsonl'));
  writeFileSync(path.join(cwd, 'raised.jsonl'), raised(readFileSync(path.join(OLD, 'run.jsonl'), 'utf8')));
  const verify = (line) =>
    runScript('benchtop', ['verify', ...line.split(' ')], {
      cwd,
      env: { BENCHTOP_CACHE: path.join(cwd, 'cache') },
    });

  const both = await verify('--data empty data run.jsonl raised.jsonl --json');
  expect([both.code, JSON.parse(both.stdout)]).toEqual([3, { verified: 3, changed: 1, unverifiable: 0 }]);
  const without = await verify('run.jsonl');
  expect(without.code).toBe(0);
  expect(without.stdout).toMatch(/0 changed, 2 unverifiable[^]*pack.json.*--data/);
  expect((await verify('absent.jsonl')).code).toBe(2);
});

test('a raised score is found on import, and stays found through an address and a table in a link', async () => {
  const text = raised(await exportedText(await playTwoTasks('Do nothing')));
  const server = await startMockServer({
    '/run.jsonl': { text },
    '/honest.jsonl': { text: text.replace('"score":1', '"score":0') },
  });
  onTestFinished(server.close);

  const page = await app.open('#/runs');
  await chooseFiles(page, 'Import run files', ['raised.jsonl', text]);
  await page.getByText('changed', { exact: true }).waitFor();

  await page.context().addCookies([{ name: 'session', value: 'secret', url: server.url }]);
  const address = href.open(`${server.url}/run.jsonl`, `${server.url}/honest.jsonl`);
  for (let time = 0; time < 2; time++) {
    await page.evaluate((hash) => (location.hash = hash), address);
    await page.getByText('3 episodes verified, 1 changed, 0 unverifiable.').waitFor();
    await page.goBack();
    await expect.poll(() => page.getByLabel('Compare the run of').count()).toBe(3);
  }
  expect(server.requests.map(({ headers }) => headers.cookie ?? headers.referer)).toEqual(
    Array(4).fill(undefined),
  );
  await page.goForward();
  await press(page, 'Share the table');
  await press(page, 'Link');
  const link = await shownAddress(page);

  const other = await app.open(link);
  await expect.poll(() => other.getByText('not verified', { exact: true }).count()).toBe(2);
  await press(other, 'Verify by replay');
  await other.getByText('3 episodes verified, 1 changed, 0 unverifiable.').waitFor();
  await other.getByText('verified', { exact: true }).waitFor();
  await expectAccessible(other);
  await press(other, 'Keep these runs');
  await other.getByRole('region', { name: 'Verification' }).getByRole('link').click();
  await other.getByText('This episode was changed.').waitFor();
  await other.getByText('Claimed: Passed.').waitFor();
  await other.getByRole('link', { name: /^(?:Next|Previous)$/ }).click();
  await other.getByText('rebuilt by replay').waitFor();
  await other.getByRole('region', { name: 'World' }).getByRole('table').first().waitFor();
});

test('an address that gives no run file says why', async () => {
  const open = await startMockServer({
    '/gone': { status: 404, text: 'No.' },
    '/page': { text: '<!doctype html><p>Hello' },
    '/other': { json: { some: 'thing' } },
    '/cut': { text: '{"format"', ending: 'cut' },
    '/huge': { headers: { 'content-length': `${MAX_RUN_FILE_BYTES + 1}` }, text: '{', ending: 'stall' },
  });
  const closed = await startMockServer({ '/run': { text: '{}' } }, { cors: false });
  onTestFinished(() => Promise.all([open.close(), closed.close()]));
  const page = await app.open(href.open());
  for (const [address, problem] of [
    [`${open.url}/gone`, /answered 404/],
    [`${open.url}/page`, /is a web page/],
    [`${open.url}/other`, /is not a run file/],
    [`${open.url}/cut`, /broke off/],
    [`${open.url}/huge`, /larger than 500 MB/],
    [`${closed.url}/run`, /CORS/],
    ['javascript:alert(1)', /is not a web address/],
  ]) {
    await page.getByLabel('Open from an address').fill(address);
    await press(page, 'Open');
    await page.getByRole('alert').getByText(problem).waitFor();
  }
  await page.evaluate((hash) => (location.hash = hash), `#/open/${open.url}/gone`);
  await page.getByRole('alert').getByText('answered 404').waitFor();
  await expectAccessible(page);
});

test("a fork's link keeps its step, and names its noise and its hand-written reply", async () => {
  const played = await playTwoTasks('Reference solver');
  const [header, episode] = parseLines(await exportedText(played));
  const fork = { run: 'gone', trial: 0, step: 0, reply: episode.steps[0].reply };
  const config = { ...header.config, noise: ['flaky'], fork };
  const page = await app.open('#/runs');
  await chooseFiles(page, 'Import run files', [
    'fork.jsonl',
    jsonl({ ...header, config }, { ...episode, noise: ['flaky'] }),
  ]);
  await page.getByText('Imported 1 episode').waitFor();
  await page.evaluate((hash) => (location.hash = hash), href.episode(header.id, episode));
  await page.getByLabel('Step shown').fill('1');
  await page.reload();
  await page.getByText('Step 1 of').waitFor();
  await press(page, 'Share');

  const other = await app.open(await shownAddress(page));
  const expectNamed = async () => {
    for (const text of [
      'Step 1 of',
      'noise: flaky',
      'partly written by hand',
      'This reply was written by hand',
    ])
      await other.getByText(text).waitFor();
  };
  await expectNamed();
  await other.getByRole('button', { name: /^Keep it/ }).dblclick();
  await other.getByText('A fork from step 1').waitFor();
  await expectNamed();
});
