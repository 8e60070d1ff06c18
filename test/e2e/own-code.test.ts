import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { packSetUp } from '../../src/share/shared.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import {
  chooseFiles,
  expectAccessible,
  exportedText,
  parseLines,
  press,
  savedFile,
  shownAddress,
  useApp,
} from '../support/app.ts';
import { answer, jsonl, operation, QUESTION } from '../support/db.ts';
import { chatAnswer, startChatServer, startMockServer } from '../support/mock-server.ts';

const app = useApp();
const LAMPS = ['lamps.js', readFileSync(new URL('../../examples/lamps.js', import.meta.url))];
const follow = (page, name) => page.getByRole('link', { name }).first().click();

/** Opens the new-run form with a mock server as the model. */
async function prepare(chat) {
  const server = await startChatServer(chat);
  onTestFinished(() => server.close());
  const page = await app.open('#/runs');
  const choice = JSON.stringify({ spec: 'openai:mock', baseUrl: `${server.url}/v1` });
  await page.evaluate((choice) => localStorage.setItem('benchtop.model', choice), choice);
  await follow(page, 'New run');
  await page.reload();
  return { page, server };
}

async function dropTask(page) {
  await chooseFiles(page, 'Choose files', ['tasks.jsonl', jsonl(QUESTION)]);
  await page.getByText('1 task, from your file').waitFor();
}

test('an agent is written in the page from a design, survives a reload between two calls, and is forked', async () => {
  let holding = true;
  const { page, server } = await prepare(({ body }) => {
    const text = JSON.stringify(body.messages);
    if (text.includes('You are its planner')) return chatAnswer('1. Ask about <b>Mochi</b>.');
    if (holding) return { ending: 'stall' };
    return chatAnswer(text.includes('[(2,)]') ? answer('["2"]') : operation('SELECT 2'));
  });
  await press(page, 'Your own code');
  await page.getByLabel('Start from').selectOption('plan');
  await press(page, 'Write a new agent');
  const editor = page.getByRole('textbox', { name: 'Code of my-plan.js' });
  await editor.press('Control+Home');
  await page.keyboard.insertText('const mine = \n');
  await page.getByText('my-plan.js, line 2: this is not valid JavaScript').waitFor();
  await page.reload();
  await press(page, 'Your own code');
  await editor.press('Control+Home');
  await editor.press('End');
  await page.keyboard.insertText('1;');
  await expectAccessible(page);
  await dropTask(page);
  await page.getByRole('button', { name: 'Start the run' }).dblclick({ delay: 60 });
  await expect.poll(() => server.posts().length).toBe(2);

  await page.reload();
  holding = false;
  await page.getByText("It also runs this run's agent, my-plan.js").waitFor();
  await press(page, 'Resume');
  await page.getByText('The design asked the model 3 times in 2 steps.').waitFor();
  expect(
    server.posts().filter(({ body }) => JSON.stringify(body).includes('You are its planner')),
  ).toHaveLength(1);
  const [{ config }, episode] = parseLines(await exportedText(page));
  expect(config.agent).toEqual({ name: 'my-plan.js', code: expect.stringMatching(/^const mine = 1;\n/) });
  expect(episode).toMatchObject({ score: 1, usage: { input: 300, output: 30 } });

  await follow(page, /^0$/);
  await page.getByText('2 model calls (plan) · 200 tokens in').click();
  await page.getByText('1. Ask about <b>Mochi</b>.', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'What was sent' }).nth(1).click();
  await page.getByText('Your plan, of which some steps').waitFor();
  await expectAccessible(page);
  await press(page, 'Fork at step 2');
  await page.getByLabel('openai:mock + my-plan.js goes on').check();
  await page.getByRole('button', { name: 'Start the fork' }).dblclick();
  await page.getByText('A fork from step 2').waitFor();
  await page.getByText('Passed.').waitFor();
  expect(server.posts()).toHaveLength(5);
  expect(JSON.stringify(server.posts().at(-1).body)).toContain('Ask about <b>Mochi</b>');
});

test("code in a link does not run until the run is started, and replaces none of the user's", async () => {
  const agent = {
    name: 'my-react.js',
    code: 'console.log("It ran.");\nexport default ({ act }) => act("Hm.");',
  };
  const config = configSchema.parse({ model: { spec: 'noop' }, agent, packs: [{ id: 'db' }], limit: 1 });
  const { page } = await prepare({});
  const printed = [];
  page.on('console', (message) => message.text().includes('It ran.') && printed.push(message.text()));
  await press(page, 'Your own code');
  await press(page, 'Write a new agent');
  await page.evaluate((token) => (location.hash = `#/shared/${token}`), await packSetUp(newRun(config)));
  await page.getByText("The agent's code, my-react.js").click();
  await page.getByText('It ran.').waitFor();
  await press(page, 'Fill in the New run form');
  await page.getByRole('textbox', { name: 'Code of my-react-2.js' }).waitFor();
  await page.getByRole('button', { name: 'my-react.js' }).waitFor();
  expect(printed).toEqual([]);
  await press(page, 'Start the run');
  await page.getByText('n = 1').waitFor();
  expect(printed).toContain('my-react-2.js: It ran.');
});

test('a backup adds its agents to those that a browser has', async () => {
  async function write(design) {
    const page = await app.open('#/new');
    await press(page, 'Your own code');
    await page.getByLabel('Start from').selectOption(design);
    await press(page, 'Write a new agent');
    await follow(page, 'Offline and backup');
    return page;
  }
  const backup = await savedFile(await write('vote'), 'Back up everything', null);
  const page = await write('plan');
  await chooseFiles(page, 'Restore a backup', backup);
  await page.waitForFunction(() => localStorage.getItem('benchtop.agents.my-vote.js'));
  await follow(page, 'New run');
  await expect
    .poll(() => page.getByRole('group', { name: 'Your agents' }).getByRole('button').allInnerTexts())
    .toEqual(['my-plan.js', 'my-vote.js']);
});

/** Code that tries what the page can do, and gives a report with all that it can see of its own surroundings. */
const PROBE = (target) => `
  const attempt = (work) => Promise.resolve().then(work).then(() => 'reached', () => 'refused');
  const opened = (source) => new Promise((resolve, reject) => Object.assign(source, { onopen: resolve, onload: resolve, onerror: reject }));
  const probe = async () => ({
    database: await attempt(() => indexedDB.databases()),
    local: await attempt(() => localStorage.length),
    cache: await attempt(() => caches.keys()),
    files: await attempt(() => navigator.storage.getDirectory()),
    fetch: await attempt(() => fetch('${target}/open')),
    request: await attempt(() => { const request = new XMLHttpRequest(); request.open('GET', '${target}/open'); request.send(); return opened(request) }),
    page: await attempt(() => document.title),
  });`;

test("neither kind of module reaches storage, the network, the API key or the task's key", async () => {
  const [KEY, SECRET] = ['sk-dummy-0123456789', 'swordfish'];
  const target = await startMockServer({ '/open': { json: {} } });
  onTestFinished(() => target.close());
  const { page, server } = await prepare(() => chatAnswer('Action: look {}'));
  const everywhere = (outcome) =>
    Object.fromEntries(
      'database local cache files fetch request page'.split(' ').map((name) => [name, outcome]),
    );

  // The control: from the page itself, the same code reaches everything.
  expect(await page.evaluate(`(() => { ${PROBE(target.url)}; return probe() })()`)).toEqual(
    everywhere('reached'),
  );
  const { length: fromPage } = target.requests;
  expect(fromPage).toBe(2);

  const spy = `const heard = [];
    const stringify = JSON.stringify, parse = JSON.parse;
    JSON.parse = (text) => (heard.push(text), parse(text));
    const seen = (given) => stringify([given, heard, Object.keys(globalThis).map((name) => String(globalThis[name]))]);`;
  const environment = `${PROBE(target.url)}${spy}
    export default {
      id: 'vault',
      tools: { look: { description: 'Look.', run: async (args) => (console.log(seen(args).includes('${KEY.slice(3)}')), probe()) } },
      tasks: [{ id: 't', request: 'Guess the word.', state: { word: '${SECRET}' }, check: ({ state, answer }) => ({ score: answer === state.word, reason: state.word }) }],
    };`;
  const agent = `${PROBE(target.url)}${spy}
    export default async function (desk) {
      const reply = await desk.generate(desk.prompt.messages);
      const turn = await desk.act(reply);
      await desk.act([{ tool: 'finish', args: { answer: stringify({ own: await probe(), seen: seen([desk, reply, turn]) }) } }]);
    }`;
  const printed = [];
  page.on('console', (message) => message.text().startsWith('vault.js') && printed.push(message.text()));
  await page.getByLabel('Key', { exact: true }).fill(KEY);
  await page.getByLabel(/Remember/).check();
  await press(page, 'Your own code');
  await chooseFiles(page, 'Choose an agent', ['spy.js', agent]);
  await chooseFiles(page, 'Choose files', ['vault.js', environment]);
  await page.getByText('1 task, from vault.js').waitFor();
  await press(page, 'Start the run');
  await page.getByText('n = 1').waitFor();

  const [, { steps, reason }] = parseLines(await exportedText(page));
  const { own, seen } = JSON.parse(steps[1].action.calls[0].args.answer);
  expect(JSON.parse(steps[0].turn.observations[0].text)).toEqual(everywhere('refused'));
  expect(own).toEqual(everywhere('refused'));
  expect(target.requests).toHaveLength(fromPage);
  // Both secrets were in play, and the agent's report holds all that the page sent it.
  expect(server.posts()[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain(KEY);
  expect(reason).toBe(SECRET);
  expect(seen).toContain('Guess the word.');
  expect(seen).not.toMatch(new RegExp(`${KEY}|${SECRET}`));
  expect(printed).toEqual(['vault.js: false']);
});

async function lightTheHall(page) {
  const form = page.getByRole('form', { name: 'Your move' });
  await press(form, 'Set lamp');
  await form.getByText('Switch a lamp.').waitFor();
  await page.getByText('You look after the lamps of a house.').waitFor();
  await form.getByLabel('room').fill('hall');
  await press(form, 'Send');
  await page.getByRole('region', { name: 'World' }).getByText('was false').waitFor();
  await expectAccessible(page);
  await press(form, 'Finish');
  await press(form, 'Send');
}

test('an environment is dropped, checked, played by hand and set as an assignment', async () => {
  const teacher = await app.open('#/new');
  const lazy = "export default { id: 'lazy', tasks: [{ id: 'rest', request: 'Rest.', check: () => true }] };";
  await chooseFiles(teacher, 'Choose files', ['lazy.js', lazy]);
  await press(teacher.getByRole('group', { name: 'lazy' }), 'Check it');
  await teacher.getByText(/checks held, [1-9] failed/).waitFor();
  await teacher.getByRole('listitem').getByText('rest').first().waitFor();
  await chooseFiles(teacher, 'Choose files', LAMPS);
  await teacher.getByText('3 tasks, from lamps.js').waitFor();
  await expectAccessible(teacher);
  await press(teacher, 'You');
  await press(teacher, 'Start the run');
  await lightTheHall(teacher);
  await teacher.getByText("The task's check passed.").waitFor();

  await teacher.evaluate(() => (location.hash = '#/classroom'));
  await follow(teacher, 'Make an assignment');
  await teacher.getByLabel('Title').fill('Lamps');
  await teacher.getByRole('combobox').selectOption('lamps');
  await teacher.getByLabel(/Light the hall/).check();
  await press(teacher, 'Make the link');
  const student = await app.open(await shownAddress(teacher));
  await student.getByLabel('Your full name').fill('Zoë Ng');
  await press(student, 'Begin');
  await student.getByText('The code runs in a sandbox.').waitFor();
  expect(student.frames()).toHaveLength(1);
  await press(student, 'Start');
  await lightTheHall(student);
  await student.getByText('2 attempts left').waitFor();
  const handIn = await savedFile(student, 'Save the hand-in file');

  // A colleague's browser did not make the assignment, so it asks before it runs the code.
  const colleague = await app.open('#/classroom/gradebook');
  await chooseFiles(colleague, 'Choose hand-ins', handIn);
  await colleague.getByText('its tasks carry code of their own').waitFor();
  expect(colleague.frames()).toHaveLength(1);
  await press(colleague, 'Run the code and mark');
  expect((await savedFile(colleague, 'Download CSV'))[1]).toMatch(/Zoë Ng,1,/);
});
