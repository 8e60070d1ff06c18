import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, chooseFiles, press, useApp } from '../support/app.ts';
import { answer, operation } from '../support/db.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();

const KEY = 'secret';
const GIVES_UP = 'I give up. I cannot do this.';

/** Plays some database tasks, and opens the run. The server asks for a key, and hangs while `server.hangs` says so. */
async function playedRun(tasks, reply) {
  const server = await startChatServer(({ headers, body: { messages } }) => {
    if (headers.authorization !== `Bearer ${KEY}`)
      return { status: 401, json: { error: { message: 'No key.' } } };
    return server.hangs?.(messages) ? { ending: 'stall' } : chatAnswer(reply(messages));
  });
  onTestFinished(() => server.close());
  const models = [{ spec: 'openai:mock', baseUrl: `${server.url}/v1` }];
  const file = {
    packs: ['db'],
    task: tasks,
    protocol: 'text',
    example: false,
    temperature: 0.7,
    concurrency: 1,
    models,
  };
  const page = await app.open('#/experiment');
  await chooseFiles(page, 'Open a file', ['mine.json', JSON.stringify(file)]);
  await page.getByText('mine.json is in the form').waitFor();
  await page.getByRole('heading', { name: 'Model 1' }).click();
  await page.getByLabel('Key', { exact: true }).fill(KEY);
  await press(page, 'Start the experiment');
  const runs = page.getByRole('table', { name: 'Runs' });
  await runs.getByRole('cell', { name: 'finished', exact: true }).waitFor();
  await runs.getByRole('link').click();
  return { page, server };
}

const asks = (messages, words) => JSON.stringify(messages).includes(words);

test('a cure is tested with one press, through a Stop, a reload and a lost key, and enters no score', async () => {
  const { page, server } = await playedRun(['price-1', 'set-stock-1', 'remove-1'], (messages) => {
    if (!asks(messages, 'Do not give up')) return GIVES_UP;
    const [, name] = /Delete the product named (.*?)\./.exec(messages.at(-1).content) ?? [];
    return name ? operation(`DELETE FROM products WHERE name = '${name}'`) : answer('["done"]');
  });
  const card = page.getByRole('group', { name: 'Gave up' });
  await card.getByText('What to try: Add “Do not give up').waitFor();
  server.hangs = (messages) => asks(messages, 'Delete the product');
  await card.getByRole('button', { name: 'Try it on 3 episodes' }).dblclick();
  await card.getByText('Cured 0 of 2 so far').waitFor();
  await expect.poll(() => server.posts().length).toBe(6);
  await press(card, 'Stop');
  await expect.poll(() => server.posts()[5].closed).toBe(true);
  await press(card, 'Resume');
  await expect.poll(() => server.posts().length).toBe(7);

  await page.reload();
  server.hangs = undefined;
  await card.getByText('Cured 0 of 2 so far').waitFor();
  await card.getByLabel('Key', { exact: true }).fill(KEY);
  await press(card, 'Resume');
  await card.getByText('Cured 1 of 3.').waitFor();
  expect(server.posts()).toHaveLength(9);

  await page.reload();
  await card.getByText('Cured 1 of 3.').waitFor();
  await card.getByText('At temperature 0.7, some failures pass by chance').waitFor();
  expect(await card.getByRole('button', { name: /^Try it/ }).count()).toBe(0);
  expect(await page.locator('.score').innerText()).toBe('0.0%');
  await card.getByRole('link', { name: 'See the run' }).click();
  await page.getByText('tests a cure').waitFor();
  expect(await page.locator('.score').count()).toBe(0);
  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await expect.poll(() => page.locator('td.score').allInnerTexts()).toEqual([expect.stringMatching(/^0\.0/)]);
});

test('an episode shows its point of no return, and finds the least help through a Stop, a reload and a lost key', async () => {
  const { page, server } = await playedRun(['merge-accounts-1'], (messages) =>
    asks(messages.slice(2), 'Action: Operation') ? answer('["done"]') : operation('DELETE FROM products'),
  );
  await page.getByLabel('Episodes').getByRole('link').click();
  const why = page.getByLabel('Why it failed');
  await why.getByText('After step 1 the task could be passed only by undoing that').waitFor();
  await why.getByText('What to try: Use the design critic').waitFor();
  for (const name of ['Where it went wrong: step 1', 'Point of no return, unless undone: step 1'])
    expect(await page.getByLabel('Timeline').getByRole('img', { name }).count()).toBe(1);
  await page.getByLabel('Transcript').getByText('Point of no return').waitFor();

  server.hangs = () => server.posts().length > 3;
  await why.getByRole('button', { name: 'Give it a hand' }).dblclick();
  await expect.poll(() => server.posts().length).toBe(4);
  await press(why, 'Stop');
  await why.getByText('It still fails after the reference has played 1 of').waitFor();
  await press(why, 'Go on giving it a hand');
  await expect.poll(() => server.posts().length).toBe(5);

  await page.reload();
  server.hangs = undefined;
  await press(why, 'Go on giving it a hand');
  await why.getByLabel('Key', { exact: true }).fill(KEY);
  await press(why, 'Go on giving it a hand');
  const finding = why.getByText(/It passes only if the reference does all but the last of its \d+ steps/);
  const steps = Number(/\d+/.exec(await finding.innerText()));
  const tries = page.getByLabel('Forks').getByRole('link', { name: /by the reference/ });
  await expect.poll(() => tries.count()).toBe(steps - 1);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await accessibilityFaults(page)).toEqual([]);

  await tries.first().click();
  await page.getByText('Reference solver played this step.').waitFor();
  await page.getByText('counts in no score').first().waitFor();
});

test.skipIf(!hasData)(
  "upstream's log gets the words with no button, and its point of no return, with official data",
  async () => {
    const read = (path) => readFileSync(sharedPath(`data/${path}`), 'utf8');
    const logged = read('agentbench-logs/ollama-qwen-4b/dbbench-std/runs.jsonl')
      .split('\n')
      .find((line) => line.includes('= 45000 WHERE Team = '));
    const page = await app.open('#/runs');
    await chooseFiles(
      page,
      'Import run files',
      ['runs.jsonl', logged.replaceAll('45000 WHERE Team = ', '45000 WHERE Team <> ')],
      ['standard.jsonl', read('agentbench/fc/data/dbbench/standard.jsonl')],
    );
    await page.getByRole('link', { name: 'unnamed model' }).click();
    await page
      .getByRole('group', { name: /^Changed something/ })
      .getByText('What to try')
      .waitFor();
    expect(await page.getByRole('button', { name: /^Try it on/ }).count()).toBe(0);
    await page.getByLabel('Episodes').getByRole('link').click();
    await page.getByLabel('Why it failed').getByText('After step 1 the task could be passed only').waitFor();
    expect(await page.getByRole('button', { name: 'Give it a hand' }).count()).toBe(0);
  },
);
