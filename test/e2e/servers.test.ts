import { expect, test } from 'vitest';
import {
  chooseFiles,
  expectAccessible,
  exportedText,
  nameModel,
  parseLines,
  press,
  useApp,
} from '../support/app.ts';
import { jsonl, QUESTION } from '../support/db.ts';
import { chatAnswer } from '../support/mock-server.ts';
import { failure, serve } from '../support/models.ts';

const app = useApp();

async function open(address, chat) {
  const server = await serve({
    '/v1/models': { json: { data: [{ id: 'mock' }] } },
    '/v1/chat/completions': chat,
  });
  const page = await app.open(address);
  await nameModel(page, server, 'mock');
  return { page, server };
}

const refuseSystem =
  (answer) =>
  ({ body }) =>
    body.messages[0].role === 'system' ? failure(500, 'System role not supported') : answer;

test('parameters from the form are sent, and "What was sent" shows the request as the server got it', async () => {
  const call = { name: 'commit_final_answer', arguments: '{"answers": ["2"]}' };
  const { page, server } = await open('#/new', refuseSystem(chatAnswer('', [call])));
  await chooseFiles(page, 'Choose files', ['tasks.jsonl', jsonl(QUESTION)]);
  await page.getByText('1 task, from your file').waitFor();
  await page.getByRole('checkbox', { name: /^tools/i }).check();
  await page.getByText('Edit the agent').click();
  await page.getByLabel('Other parameters').fill('top_p=0.9\nstream=false');
  await page.getByLabel('Other parameters').blur();
  await press(page, 'Start the run');
  await page.getByRole('alert').getByText('stream cannot be set').waitFor();
  await expectAccessible(page);
  expect(server.requests).toEqual([]);

  await page.getByLabel('Other parameters').fill('top_p=0.9\n');
  await press(page, 'Start the run');
  await page.getByText('n = 1').waitFor();
  await page.getByText('top_p 0.9').waitFor();
  await page.getByText('takes no system message').waitFor();
  await page.getByRole('link', { name: '0', exact: true }).click();
  await press(page, 'What was sent');
  await page.locator('.sent').getByText('opens the first user turn').waitFor();
  const more = page.locator('.sent button');
  while ((await more.count()) > 0) await more.first().click();
  const shown = await page.locator('.sent pre').allTextContents();
  const { model, messages, tools, ...parameters } = server.posts().at(-1).body;
  expect([model, parameters.top_p]).toEqual(['mock', 0.9]);
  expect([...shown.slice(0, -2), ...shown.slice(-2).map((text) => JSON.parse(text))]).toEqual([
    ...messages.map(({ content }) => content),
    tools.map((tool) => tool.function),
    parameters,
  ]);
  await expectAccessible(page);
});

test('a dead model halts a run, which can be resumed', async () => {
  let answer = failure(400, 'The weights are gone.');
  const { page, server } = await open('#/new', () => answer);
  await page.getByLabel('Tasks per pack').fill('5');
  await press(page, 'Start the run');
  await page
    .getByRole('alert')
    .getByText(/3 tasks in a row failed.*The weights are gone/)
    .waitFor();
  expect(server.posts()).toHaveLength(3);
  answer = chatAnswer('Action: Answer\nFinal Answer: ["1"]');
  await press(page, 'Resume');
  await page.getByText('n = 5').waitFor();
  expect(parseLines(await exportedText(page))).toHaveLength(1 + 5);
});

test('a dead model halts the quick check', async () => {
  const { page, server } = await open('#/quick', failure(400, 'The weights are gone.'));
  await press(page, 'Start the check');
  await page
    .getByRole('alert')
    .getByText(/3 tasks in a row failed.*The weights are gone/)
    .waitFor({ timeout: 90_000 });
  await page.getByRole('button', { name: 'Run more' }).waitFor();
  await expectAccessible(page);
  await page.reload();
  await page.getByText('It broke off').waitFor();
  await page.getByText(/3 tasks in a row failed.*The weights are gone/).waitFor();
  expect(server.posts()).toHaveLength(3);
});
