import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { main } from '../../src/cli/main.ts';
import { packSetUp } from '../../src/share/shared.ts';
import { writeRunFile } from '../../src/store/run-file.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import {
  chooseBackend,
  chooseFiles,
  expectAccessible,
  parseLines,
  press,
  savedFile,
  scratchFolder,
  shownAddress,
  useApp,
} from '../support/app.ts';
import { answer, jsonl, operation, playDb, QUESTION, upstreamTask } from '../support/db.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { replying } from '../support/play.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();
const MARKUP = '<img src=x onerror="document.title=1">';

async function shard(index, model = 'openai:mock') {
  const run = newRun(
    configSchema.parse({ model: { spec: model }, packs: [{ id: 'test' }], shard: { index, of: 2 } }),
  );
  const agent = replying(`${MARKUP}\n${operation('SELECT age FROM pets')}`, answer(`["${index}"]`));
  const episode = await playDb({ ...upstreamTask(QUESTION), id: `q${index}` }, agent, { env: 'db' });
  return [`${index}.jsonl`, writeRunFile({ ...run, planned: 1 }, [episode]).join('')];
}

test('shards merge in the page, and an episode and a report reach a clean profile', async () => {
  const page = await app.open('#/runs');
  await chooseFiles(page, 'Import run files', await shard(1), await shard(2), await shard(2, 'openai:other'));
  await expect.poll(() => page.getByLabel('Compare the run of').count()).toBe(3);
  for (const box of await page.getByLabel('Compare the run of').all()) await box.check();
  await press(page, 'Merge');
  await page.getByText(/cannot be merged.*model \("openai:/).waitFor();
  await page.getByLabel('Delete the run of openai:other').click();
  await page.getByRole('button', { name: 'Undo' }).waitFor();
  await press(page, 'Merge');
  await page.getByText('Merged 2 runs into a new one of 2 episodes').waitFor();
  await page.reload();
  await page.getByText('Recently deleted').click();
  await expectAccessible(page);
  await press(page, 'Restore');
  await page.getByRole('link', { name: 'openai:other' }).waitFor();

  await page.getByRole('listitem').filter({ hasText: 'n = 2' }).getByRole('link').click();
  await press(page, 'Share');
  const [name, report] = await savedFile(page, 'HTML report');
  await page.getByLabel('Add task ids and rewards').check();
  const [, rewarded] = await savedFile(page, 'Fine-tuning JSONL');
  expect(parseLines(String(rewarded))).toMatchObject([
    { task: 'q1', reward: 0 },
    { task: 'q2', reward: 1 },
  ]);
  await press(page, 'Set-up link');
  await page.getByRole('img', { name: 'QR code of the link' }).waitFor();
  await expectAccessible(page);
  await press(page, 'Close');
  await page.getByRole('link', { name: 'q2', exact: true }).click();
  await page.getByRole('heading', { name: 'Task q2' }).waitFor();
  await press(page, 'Share');
  const address = await shownAddress(page);

  const other = await app.open(address);
  await other.getByText('The answer ["2"] is right.').waitFor();
  await other.getByRole('cell', { name: 'Mochi' }).waitFor();
  await other.getByText(MARKUP).waitFor();
  await expectAccessible(other);
  await press(other, 'Keep it, to fork or try it');
  await other.getByRole('link', { name: 'The whole run' }).waitFor();
  await other.evaluate((cut) => (location.hash = cut), address.slice(0, -40));
  await other.getByText('This link is cut off').waitFor();

  const file = path.join(scratchFolder(), name);
  writeFileSync(file, report);
  await other.context().setOffline(true);
  await other.goto(`file://${file}`);
  await other.getByText('95% interval 9.5 to 90.5, n = 2').waitFor();
  await other.getByText('Failed', { exact: true }).click();
  await other.getByText(MARKUP).first().waitFor();
  await expectAccessible(other);
});

test("a set-up link starts nothing, and no key follows it to the link's address", async () => {
  const [own, linked] = await Promise.all([0, 1].map(() => startChatServer(chatAnswer(answer('["1"]')))));
  onTestFinished(() => Promise.all([own.close(), linked.close()]));
  const page = await app.open('#/new');
  await chooseBackend(page, 'openai');
  await page.getByLabel('Server address').fill(`${own.url}/v1`);
  await page.getByLabel('Key', { exact: true }).fill('sk-my-own-key-1234');
  await page.getByLabel('Remember it').check();

  const config = {
    model: { spec: 'openai:mock', baseUrl: `${linked.url}/v1` },
    packs: [{ id: 'db' }],
    limit: 1,
    seed: 7,
  };
  await page.evaluate(
    (token) => (location.hash = `#/shared/${token}`),
    await packSetUp(newRun(configSchema.parse(config))),
  );
  await page.getByRole('cell', { name: `${linked.url}/v1` }).waitFor();
  await expectAccessible(page);
  await press(page, 'Fill in the New run form');
  await expect.poll(() => page.getByLabel('Seed').inputValue()).toBe('7');
  expect(linked.requests).toEqual([]);
  await press(page, 'Start the run');
  await page.getByText('n = 1').first().waitFor();
  expect(linked.posts()).toHaveLength(1);
  expect(JSON.stringify(linked.requests)).not.toContain('sk-my-own');
});

test('the launcher merges shards, refuses another model, and exports each format', async () => {
  const folder = scratchFolder();
  const at = (name) => path.join(folder, name);
  for (const [name, text] of [
    await shard(1),
    await shard(2),
    ['other.jsonl', (await shard(2, 'openai:x'))[1]],
  ])
    writeFileSync(at(name), text);
  const merged = at('all.jsonl');
  expect(await main(['merge', at('1.jsonl'), at('2.jsonl'), at('1.jsonl'), '--out', merged])).toBe(0);
  expect(await main(['merge', at('1.jsonl'), at('other.jsonl'), '--out', merged])).toBe(2);
  expect(await main(['export', merged, '--to', 'csv', '--out', merged])).toBe(2);
  expect(parseLines(readFileSync(merged, 'utf8'))).toMatchObject([
    { planned: 2 },
    { task: 'q1' },
    { task: 'q2' },
  ]);

  for (const format of ['inspect', 'chat', 'csv', 'html'])
    expect(await main(['export', merged, '--to', format, '--out', at(format)])).toBe(0);
  expect(readdirSync(at('inspect'))).toEqual([expect.stringMatching(/^\d{4}-.*\.json$/)]);
  expect(readFileSync(at('csv'), 'utf8').trim().split('\r\n')).toHaveLength(3);
  expect(parseLines(readFileSync(at('chat'), 'utf8'))).toHaveLength(1);

  expect(await main(['export', merged, '--to', 'csv', '--rewards', '--out', at('csv')])).toBe(2);
  expect(await main(['export', merged, '--to', 'chat', '--rewards', '--out', at('chat')])).toBe(0);
  expect(
    parseLines(readFileSync(at('chat'), 'utf8'))
      .map(({ reward }) => reward)
      .sort(),
  ).toEqual([0, 1]);
});

test.skipIf(!hasData)("AgentBench's own logs import and display", async () => {
  const page = await app.open('#/runs');
  await chooseFiles(page, 'Choose a folder', sharedPath('data/agentbench-logs'));
  await page.getByText('Imported 461 episodes').waitFor();
  await page.getByRole('link', { name: 'ollama-qwen-8b' }).click();
  await page.getByText('n = 285').first().waitFor();
  await expectAccessible(page);
  await page.evaluate(() => (location.hash += '/agentbench-fc%2Fdb/299/0'));
  await page.getByText('UPDATE `Team Information`').waitFor();
  await expectAccessible(page);
});

test.skipIf(!hasData)(
  'a lone v0.2 log is unscored until its answers are fetched, and asks for its model',
  async () => {
    const tasks = readFileSync(sharedPath('data/agentbench/v0.2/data/dbbench/standard.jsonl'));
    const [{ description, label }] = parseLines(tasks.toString());
    const history = [{ role: 'user', content: description }];
    const output = { status: 'completed', result: { answer: JSON.stringify(label) }, history };
    const page = await app.open('#/runs');
    await page.route(
      ({ protocol }) => protocol === 'https:',
      (route) =>
        route.request().url().endsWith('standard.jsonl')
          ? route.fulfill({ body: tasks, headers: { 'access-control-allow-origin': '*' } })
          : route.abort(),
    );
    await chooseFiles(page, 'Import run files', ['runs.jsonl', jsonl({ index: 0, output })]);
    await page.getByText('no score').waitFor();
    await press(page, 'Download the answers and score it');
    await page.getByText('100.0%').waitFor();
    await page.getByLabel('The log does not name its model').fill('my-model');
    await press(page, 'Name it');
    await page.getByRole('link', { name: 'my-model' }).waitFor();
    await expect.poll(() => page.getByLabel('Compare the run of').count()).toBe(1);
  },
);
