import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { chooseFiles, exportedText, parseLines, press, useApp } from '../support/app.ts';
import { answer, jsonl, operation, QUESTION } from '../support/db.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();

const TASKS = jsonl(
  ...Array.from({ length: 6 }, (_, index) => ({ ...QUESTION, description: `Question ${index}?` })),
);
const taskOf = ({ body }) => Number(/Question (\d)/.exec(JSON.stringify(body.messages))[1]);
const hasLooked = ({ body }) => body.messages.length > 3;

/** A model that looks once, and then answers rightly. */
const diligent = (request) => chatAnswer(hasLooked(request) ? answer('["2"]') : operation('SELECT 2'));

/** Opens the new-run form with a mock server as the model, and six tasks from a file. */
async function prepare(chat, serverOptions = {}) {
  const server = await startChatServer(chat, serverOptions);
  onTestFinished(() => server.close());
  const page = await app.open('#/runs');
  await page.evaluate(
    (choice) => localStorage.setItem('benchtop.model', choice),
    JSON.stringify({ spec: 'openai:mock', baseUrl: `${server.url}/v1` }),
  );
  await page.getByRole('link', { name: 'New run' }).click();
  await page.reload();
  await chooseFiles(page, 'Choose files', ['tasks.jsonl', TASKS]);
  await page.getByText('6 tasks, from your file').waitFor();
  return { page, server };
}

const exportedEpisodes = async (page) => parseLines(await exportedText(page)).slice(1);

test('a run that is reloaded in the middle resumes, and has each episode exactly once', async () => {
  let holding = true;
  const { page, server } = await prepare((request) =>
    holding && taskOf(request) >= 2 && hasLooked(request) ? { ending: 'stall' } : diligent(request),
  );
  await page.getByLabel('Episodes at once').fill('2');
  await press(page, 'Start the run');
  await page.getByText('2 of 6 episodes').waitFor();
  await page.getByText(/about \d+ s left/).waitFor();
  await expect.poll(() => server.posts().length).toBe(8);

  await page.reload();
  holding = false;
  await page.getByText('2 of 6 episodes are done').waitFor();
  await press(page, 'Resume');
  await page.getByText('n = 6').waitFor();

  const episodes = await exportedEpisodes(page);
  expect(episodes.map(({ task, score, steps }) => [task, score, steps.length])).toEqual(
    ['0', '1', '2', '3', '4', '5'].map((task) => [task, 1, 2]),
  );
  // Only the two requests that were in flight are made again.
  expect(
    server
      .posts()
      .filter((request) => !hasLooked(request))
      .map(taskOf)
      .sort(),
  ).toEqual([0, 1, 2, 3, 4, 5]);
  expect(server.posts().filter(hasLooked).map(taskOf).sort()).toEqual([0, 1, 2, 2, 3, 3, 4, 5]);
});

test('a second tab cannot play the same run; Stop works at once, and what follows is clean', async () => {
  let holding = true;
  const { page, server } = await prepare((request) => (holding ? { ending: 'stall' } : diligent(request)));
  await press(page, 'Start the run');
  await page.getByText('playing step 1').waitFor();

  const second = await page.context().newPage();
  await second.goto(page.url());
  await press(second, 'Resume');
  await second.getByText('being played in another tab').waitFor();

  await press(page, 'Stop');
  await page.getByText('1 cancelled').waitFor();
  expect(server.posts()).toHaveLength(1);
  holding = false;
  await press(page, 'Resume');
  await page.getByText('6 completed').waitFor();
});

test.each([
  ['is stopped', {}, /no server answers/],
  ['refuses this origin', { cors: false }, /CORS/],
])('a server that %s is named, and leaves no run', async (_name, options, cause) => {
  const { page, server } = await prepare(diligent, options);
  if (options.cors !== false) await server.close();
  await press(page, 'Start the run');
  await expect.poll(() => page.locator('.launch [role=alert]').innerText()).toMatch(cause);
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByText('There are no runs yet').waitFor();
});

test('a server that dies halts the run, with no zeros', async () => {
  const { page, server } = await prepare((request) =>
    taskOf(request) < 2 ? diligent(request) : server.close().then(() => ({})),
  );
  await press(page, 'Start the run');
  await page.getByRole('button', { name: 'Resume' }).waitFor({ timeout: 60_000 });
  expect((await exportedEpisodes(page)).map(({ status, score }) => [status, score])).toEqual([
    ['completed', 1],
    ['completed', 1],
    ['error', null],
  ]);
});

test('an edited agent is recorded and named, and the token cap pauses its run', async () => {
  const { page, server } = await prepare(diligent);
  await page.getByText('Edit the agent').click();
  await page.getByLabel('Instructions').fill('Be brief.');
  await page.getByLabel('Temperature').fill('0.7');
  await page.getByText('Spending').click();
  await page.getByLabel('Price per million in').fill('1000');
  await press(page, 'Estimate tokens and cost');
  await page.getByText(/6 episodes: about [\d,]+ tokens, costing/).waitFor();
  expect(server.posts()).toEqual([]);

  await page.getByLabel('Token cap').fill('300');
  await press(page, 'Start the run');
  await page.getByText('Paused at the token cap').waitFor();
  expect(server.posts()).toHaveLength(3);
  expect(server.posts()[0].body).toMatchObject({
    temperature: 0.7,
    messages: [{ content: expect.stringMatching(/^Be brief\./) }, {}, {}],
  });

  await page.getByLabel('Token cap').fill('');
  await press(page, 'Resume');
  await page.getByText('n = 6').waitFor();
  await expect
    .poll(() => page.locator('.pack').innerText())
    .toMatch(/edited instructions\s+temperature 0\.7[^]*1,200 tokens in · 120 out.*cost 1\.2/);
  expect(parseLines(await exportedText(page))[0].config.settings).toEqual({
    instructions: { 'db/main': 'Be brief.' },
    temperature: 0.7,
  });
});

test('one click tells a model that cannot format from one that cannot solve', async () => {
  const { page } = await prepare(() => chatAnswer('The final answer is: 2'));
  await page.getByRole('checkbox', { name: /^text/ }).check();
  await page.getByRole('checkbox', { name: /^lenient/ }).check();
  await press(page, 'Start 2 runs');
  await page.getByText('6 completed').waitFor();
  await expect
    .poll(() => page.getByLabel('Table of results').locator('tbody tr').allInnerTexts())
    .toEqual([expect.stringMatching(/lenient[^]*100\.0%/), expect.stringMatching(/text[^]*\s0\.0%/)]);
  expect(await page.locator('.line').first().innerText()).toMatch(/text[^]*6 invalid-format/);
});

test('a key goes to its server, and is in no stored run, export or message', async () => {
  const key = 'sk-dummy-7c1f09aa51be4d20';
  const echo = (request) =>
    taskOf(request) === 0
      ? { status: 400, json: { error: { message: `Bad request from ${key}` } } }
      : chatAnswer(answer(`["${key}"]`));
  const { page, server } = await prepare(echo);
  await page.locator('input[type=password]').fill(key);
  await press(page, 'Start the run');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  expect(server.posts().map(({ headers }) => headers.authorization)).toEqual(Array(6).fill(`Bearer ${key}`));

  const places = {
    page: await page.locator('body').innerText(),
    export: await exportedText(page),
    storage: JSON.stringify(await page.context().storageState({ indexedDB: true })),
  };
  for (const [place, text] of Object.entries(places)) {
    expect(text, place).toContain('Bad request from');
    expect(text, place).not.toContain(key);
  }
  expect(JSON.stringify(server.posts().map(({ body }) => body))).not.toContain(key);
});

test('an exported run opens whole in another browser, and deleting can be undone', async () => {
  const { page } = await prepare(diligent);
  await press(page, 'Start the run');
  await page.getByText('n = 6').waitFor();
  const text = await exportedText(page);

  const other = await app.open('#/runs');
  await chooseFiles(other, 'Import run files', ['run.jsonl', `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  await other.getByRole('button', { name: /^Delete/ }).click();
  await other.getByText('There are no runs yet').waitFor();
  await press(other, 'Undo');
  await other.getByRole('link', { name: 'openai:mock' }).click();
  expect(parseLines(await exportedText(other))).toEqual(parseLines(text));

  await other.getByRole('link', { name: '3', exact: true }).click();
  await other.getByText('The answer ["2"] is right.').waitFor();
  await other.getByRole('cell', { name: 'Mochi' }).waitFor();
});

test('a damaged task file is named with its line and field', async () => {
  const page = await app.open('#/new');
  await chooseFiles(page, 'Choose files', ['broken.jsonl', jsonl(QUESTION, { ...QUESTION, table: {} })]);
  await page.getByText('broken.jsonl, line 2: the field "table.table_name" is missing.').waitFor();
});

test.skipIf(!hasData)('a chosen folder is searched for official files, which are then stored', async () => {
  const page = await app.open('#/new');
  await press(page, 'Official too');
  const variants = page.getByRole('checkbox', { name: /-dev |-fc\/|-zh / });
  await page.getByRole('checkbox', { name: /^agentbench\/db / }).waitFor();
  expect(await variants.count()).toBe(0);
  await page.getByLabel('Also list dev sets').check();
  await variants.first().waitFor();
  await press(page, 'Built in');
  await chooseFiles(page, 'Choose a folder', sharedPath('data/agentbench'));
  await page.getByText(/Found files of:.*agentbench\/db-dev/).waitFor();
  await page.getByRole('checkbox', { name: /^agentbench-fc\/db .*stored here/ }).waitFor();
  expect(await page.getByText('from your file').count()).toBe(0);
});

test('a drop that fails says what the file is, and ends the notice of the drop before', async () => {
  const stored = (name) => fileURLToPath(new URL(`../fixtures/format-1/${name}`, import.meta.url));
  const page = await app.open('#/new');
  await chooseFiles(page, 'Choose files', stored('pack.json'));
  await page.getByText('Found files of: pets.').waitFor();
  for (const [name, kind] of [
    ['backup.bundle', 'a backup'],
    ['kit-without-app.bundle', 'a kit'],
    ['hand-in.json', 'a hand-in'],
    ['assignment.json', 'an assignment'],
    ['run.jsonl', 'a run file'],
  ]) {
    await chooseFiles(page, 'Choose files', stored(name));
    await page.getByText(`${name} is ${kind}, not a task file.`).waitFor();
    expect(await page.getByText('Found files of').count()).toBe(0);
  }
});

test('own work drops a complaint once the form changes, and names guessed encodings', async () => {
  const page = await app.open('#/work');
  await press(page, 'Set up the run');
  await page.getByText('Write the question first.').waitFor();
  await press(page, 'A file of tasks');
  await page.getByText('Write the question first.').waitFor({ state: 'detached' });
  await press(page, 'Set up the run');
  await page.getByText('Choose a task file, and the column').waitFor();
  const bytes = Buffer.from('question;answer\nWer wohnt in Köln?;Jürgen Weiß\n', 'latin1');
  await chooseFiles(page, 'Choose a task file', ['tasks.csv', bytes]);
  await page.getByText('tasks.csv was read as windows-1252.').waitFor();
  expect(await page.getByText('Choose a task file, and the column').count()).toBe(0);
  await chooseFiles(page, 'Add files', ['people.txt', bytes]);
  await page
    .getByText('people.txt was read as windows-1252. If letters look wrong, save it as UTF-8.')
    .waitFor();
});
