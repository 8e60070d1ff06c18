import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, chooseFiles, nameModel, playDemoTask, press, useApp } from '../support/app.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';

const app = useApp();

const PACK = JSON.stringify({
  format: 'benchtop-pack',
  version: 1,
  id: 'hosted',
  env: 'puzzles',
  tasks: [
    {
      id: 'a',
      title: 'A',
      story: 'A man is wet.',
      truth: 'It rains.',
      keys: ['It rains.'],
      solution: ['Does it rain?'],
    },
  ],
});

async function openWithPack(model) {
  const page = await app.open('#/runs');
  await page.evaluate(
    (choice) => localStorage.setItem('benchtop.model', choice),
    JSON.stringify(model ?? null),
  );
  await page.getByRole('link', { name: 'New run' }).click();
  await page.reload();
  await chooseFiles(page, 'Choose files', ['hosted.json', PACK]);
  await page.getByText('Who is the host').waitFor();
  return page;
}

test('a person solves a puzzle, and its key points light up', async () => {
  const page = await app.open('#/runs');
  await playDemoTask(page, 'puzzles');
  for (const [lit, question] of [
    'Is she forgetful?',
    'Is there a sandwich inside?',
    'Does she need them to drive?',
  ].entries()) {
    await expect.poll(() => page.locator('.lit').count()).toBe(lit);
    await page.getByLabel('Your question to the host').fill(question);
    await press(page, 'Ask the host');
  }
  await page.getByText('Solved in 3 questions.').waitFor();
  await page.getByText('The truth.').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a stand-in cannot host itself, but a person can host it', async () => {
  const page = await openWithPack();
  await press(page, 'Reference solver');
  await press(page, 'Start the run');
  await page.getByText('hosted needs a language model as its host').waitFor();

  await page.getByLabel('Kind of helper').getByRole('button', { name: 'You' }).click();
  await press(page, 'Start the run');
  await page.getByRole('link', { name: 'a', exact: true }).click();
  // The run's page has the same form.
  await page.getByRole('heading', { name: 'Task a' }).waitFor();
  await page.getByText('Newest question: Does it rain?').waitFor();
  await page.getByLabel(/^Key(?! points)/).selectOption('1');
  await press(page, 'Answer as the host');
  await page.getByText('Solved in 1 question.').waitFor();
});

test("the agent's own model hosts in a conversation apart, and the score says so", async () => {
  const server = await startChatServer(({ body }) =>
    chatAnswer(body.response_format ? '{"answer": "yes", "key": 1}' : 'Does it rain?'),
  );
  onTestFinished(() => server.close());
  const page = await openWithPack({ spec: 'openai:mock', baseUrl: `${server.url}/v1` });
  await press(page, 'Start the run');
  await page.getByText('The host is openai:mock, the agent itself (self-judged).').waitFor();
  expect(server.posts().map(({ body }) => JSON.stringify(body).includes('It rains.'))).toEqual([false, true]);
});

test('a host whose template refuses the system role gets it folded, and the run says so', async () => {
  const server = await startChatServer(({ body }) =>
    body.messages[0].role === 'system'
      ? { status: 400, json: { error: 'System role not supported' } }
      : chatAnswer('{"answer": "yes", "key": 1}'),
  );
  onTestFinished(() => server.close());
  const page = await openWithPack();
  await press(page, 'Reference solver');
  await press(page, 'Another model');
  await nameModel(page, server, 'mock');
  await press(page, 'Start the run');
  await page.getByText('The helper: This model takes no system message').waitFor();
  expect(server.posts().at(-1).body.messages).toEqual([
    { role: 'user', content: expect.stringMatching(/It rains\..*Newest question/s) },
  ]);
});
