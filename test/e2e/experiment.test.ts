import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import {
  chooseBackend,
  chooseFiles,
  expectAccessible,
  press,
  savedFile,
  shownAddress,
  useApp,
} from '../support/app.ts';
import { answer } from '../support/db.ts';
import { chatAnswer, startMockServer } from '../support/mock-server.ts';

const app = useApp();

const PROMPT = 'Mind every detail.';
const agentOf = ({ messages }) => (JSON.stringify(messages).includes(PROMPT) ? 'careful' : 'plain');

test('three models by two agents survive a reload and a moved server, and play each episode once', async () => {
  /** The requests that were answered. Each episode takes one, and the seventh of the twelve is left hanging. */
  const answered = [];
  let hangs = true;
  async function serve(...models) {
    const server = await startMockServer({
      '/v1/models': { json: { data: models.map((id) => ({ id })) } },
      '/v1/chat/completions': ({ body, headers }) => {
        if (hangs && answered.length === 6) return { ending: 'stall' };
        answered.push({
          pair: `${body.model} / ${agentOf(body)}`,
          task: body.messages.at(-1).content,
          headers,
        });
        return chatAnswer(answer('["1"]'));
      },
    });
    onTestFinished(() => server.close());
    return server;
  }
  const [shared, own, moved] = [
    await serve('alpha', 'beta', 'spare'),
    await serve('gamma'),
    await serve('gamma'),
  ];

  const page = await app.open('#/experiment');
  await page.getByLabel('Title').fill('Which one?');
  const first = page.getByLabel('Model 1');
  await chooseBackend(first, 'openai');
  await first.getByLabel('Server address').fill(`${shared.url}/v1`);
  await press(first, 'Test connection');
  for (const name of ['alpha', 'spare', 'beta']) await first.getByRole('checkbox', { name }).check();
  await first.getByRole('checkbox', { name: 'spare' }).uncheck();
  await press(page, 'Add a model');
  const third = page.getByLabel('Model 3');
  await third.getByLabel('Server address').fill(`${own.url}/nowhere`);
  await third.getByLabel('Model name').fill('gamma');
  await page.getByLabel('Agent 1').getByLabel('Name in the table').fill('plain');
  await press(page, 'Add an agent');
  await page.getByLabel('Agent 2').getByLabel('Name in the table').fill('careful');
  await page.getByLabel('Agent 2').getByLabel('Prompt for every environment').fill(PROMPT);
  await page.getByLabel('Tasks per pack').fill('2');

  // The last model's wrong address is found before the first model plays.
  await press(page, 'Start the experiment');
  await page.getByText('Nothing was played').waitFor();
  await page.getByRole('heading', { name: 'gamma' }).waitFor();
  expect(answered).toEqual([]);
  await expectAccessible(page);
  await third.getByLabel('Server address').fill(`${own.url}/v1`);
  await third.getByLabel('Key', { exact: true }).fill('secret-of-gamma');
  const [, file] = await savedFile(page, 'Save as a file');
  expect(parse(file)).toEqual({
    name: 'Which one?',
    packs: ['db'],
    limit: 2,
    models: [shared, shared, own].map(({ url }, index) => ({
      spec: `openai:${['alpha', 'beta', 'gamma'][index]}`,
      baseUrl: `${url}/v1`,
    })),
    agents: [{ name: 'plain' }, { name: 'careful', prompt: PROMPT }],
  });

  await press(page, 'Start the experiment');
  await expect.poll(() => shared.posts().length).toBe(7);
  await page.reload();
  await page.getByText(/It broke off while beta \/ careful was playing/).waitFor();
  await page.getByText('6 of 12 episodes are done').waitFor();

  hangs = false;
  await own.close();
  await press(page, 'Resume');
  await page.getByRole('heading', { name: 'gamma' }).waitFor();
  expect(answered).toHaveLength(6);
  await expectAccessible(page);
  const gamma = page.getByRole('group', { name: 'gamma' });
  await gamma.getByLabel('Server address').fill(`${moved.url}/v1`);
  await gamma.getByLabel('Key', { exact: true }).fill('key-of-moved');
  await page.getByRole('button', { name: 'Resume' }).dblclick();

  const runs = page.getByRole('table', { name: 'Runs' });
  await expect.poll(() => runs.getByRole('cell', { name: 'finished', exact: true }).count()).toBe(6);
  const pairs = ['alpha', 'beta', 'gamma'].flatMap((model) => [`${model} / plain`, `${model} / careful`]);
  expect(await runs.getByRole('link').allInnerTexts()).toEqual(pairs);
  expect(answered.map(({ pair }) => pair)).toEqual(pairs.flatMap((pair) => [pair, pair]));
  expect(new Set(answered.map(({ pair, task }) => pair + task)).size).toBe(12);
  expect(answered.map(({ headers }) => headers.authorization).slice(7, 9)).toEqual([
    undefined,
    'Bearer key-of-moved',
  ]);
  await page.getByLabel('Verdict').waitFor();
  for (const pair of pairs)
    await page.getByLabel('Table of results').getByRole('link', { name: pair }).first().waitFor();

  const scoresOn = (table) => table.getByLabel('Table of results').locator('td.score').allInnerTexts();
  await expect.poll(() => page.getByLabel('Verdict').innerText()).not.toContain('So far');
  await press(page, 'Share the table');
  await press(page, 'Link');
  const stranger = await app.open(await shownAddress(page));
  await stranger.getByText('not verified', { exact: true }).first().waitFor();
  expect(await scoresOn(stranger)).toEqual(await scoresOn(page));
  await press(stranger, 'Verify by replay');
  await stranger.getByText('12 episodes verified, 0 changed, 0 unverifiable.').waitFor();
  await expect
    .poll(() => stranger.getByLabel('Table of results').getByText('verified', { exact: true }).count())
    .toBe(6);
});

test('the form outlives a reload, and the failures are played again apart from the first attempt', async () => {
  const page = await app.open('#/experiment');
  const file = 'name: Stand-ins\npacks: db\nlimit: 2\nmodels: [reference, noop]';
  await chooseFiles(page, 'Open a file', ['mine.yaml', file]);
  await page.getByText('mine.yaml is in the form').waitFor();
  await page.reload();
  await page.getByText('2 models by 1 agent').waitFor();
  await press(page, 'Start the experiment');
  await press(page, 'Play the failures again');

  await page.getByRole('heading', { name: 'Stand-ins, failures again' }).waitFor();
  const rows = () => page.getByRole('table', { name: 'Runs' }).locator('tbody tr').allInnerTexts();
  await expect.poll(rows).toEqual([expect.stringMatching(/noop\s+2 of 2\s+0\s+finished/)]);
  await page.goBack();
  await expect
    .poll(rows)
    .toEqual([expect.stringMatching(/reference\s+2 of 2/), expect.stringMatching(/noop\s+2 of 2/)]);
});
