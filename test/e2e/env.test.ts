import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseFiles, press, runScript, useApp, withResolvers } from '../support/app.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { LAMPS, PICTURE_START, ROOT, useFolder } from '../support/programs.ts';

// The tests run in order. Most share one server, and the last ones go on with its run file.

const folder = useFolder();
const app = useApp();
const run = promisify(execFile);
const OUT = 'run.jsonl';
const PACKS = ['--pack', 'household', 'cards', 'odd.json', 'torch.js', LAMPS, '--option', 'vision=player'];
let judge, verdict, server, tasks;

const benchtop = (...args) => runScript('benchtop', args, folder);
const launch = (...more) =>
  benchtop(
    'env',
    ...PACKS,
    '--helper-model',
    'openai:mock',
    '--helper-base-url',
    `${judge.url}/v1`,
    '--offline',
    '--port',
    '0',
    '--out',
    OUT,
    ...more,
  );

async function start(...more) {
  const ended = launch(...more);
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [address] = await Promise.race([once(ended.child.stdout, 'data'), failed]);
  return { url: `${address}`.trim(), stop: (signal) => (ended.child.kill(signal), ended) };
}

function send(route, body, headers = {}) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return request(server.url + route, { method: text === undefined ? 'GET' : 'POST', headers }).end(text);
}

async function ask(...args) {
  const [response] = await once(send(...args), 'response');
  return [response.statusCode, await json(response)];
}

async function ok(...args) {
  const [status, answer] = await ask(...args);
  expect([status, answer.error]).toEqual([200, undefined]);
  return answer;
}

const indexOf = (name) => tasks.findIndex(({ task }) => task === name);
const refusal = (status, words) => [status, { error: expect.stringContaining(words) }];
const written = (name) => folder.episodes(OUT).filter(({ task }) => task === name);

async function sit(name) {
  const { id } = await ok('/create', '');
  const opening = await ok('/reset', { id, data_idx: indexOf(name) });
  return { id, opening, step: (tool, args) => ok('/step', { id, action: [{ tool, args }] }) };
}

beforeAll(async () => {
  judge = await startChatServer(() => verdict.promise);
  server = await start();
  tasks = await ok('/tasks');
});
afterAll(async () => {
  await server?.stop();
  await judge?.close();
});

test('the example client passes tasks, and its episodes are in the file while the server runs', async () => {
  const client = path.join(ROOT, 'examples/client.py');
  expect(readFileSync(client, 'utf8').split('\n').length).toBeLessThan(40);
  const { stdout } = await run('python3', [client, server.url]);
  expect(stdout.trim().split('\n')).toEqual([1, 2, 3, 4, 5, 6].map((n) => `place-${n} completed 1`));
  expect(folder.header(OUT).config.model).toEqual({ spec: 'program:http' });
  expect(folder.episodes(OUT).map(({ score }) => score)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(folder.text(OUT)).not.toContain('worked example');
});

test.skipIf(!process.env.AGENTGYM_PYTHON)(
  "AgentGym's own client passes a task (needs AGENTGYM_PYTHON)",
  async () => {
    const client = path.join(ROOT, 'test/fixtures/clients/agentgym_client.py');
    expect((await run(process.env.AGENTGYM_PYTHON, [client, server.url])).stdout).toBe('1\n');
  },
);

test('a seat is told the rules, the tools and what it sees, and the reason only at the end', async () => {
  expect(tasks[0]).toEqual({ data_idx: 0, pack: 'household', task: 'place-1' });
  const { id, opening, step } = await sit('save-power');
  expect(opening).toEqual({
    pack: 'lamps',
    task: 'save-power',
    trial: 0,
    instructions: expect.stringContaining('You look after the lamps'),
    tools: ['list_lamps', 'set_lamp', 'finish'].map((name) => expect.objectContaining({ name })),
    observation: expect.stringContaining('uses the most power'),
    reward: 0,
    done: false,
  });
  expect(await ok('/step', { id, action: 'Action: set_lamp {"room": "hall", "on": true}' })).toEqual({
    observation: 'Done.',
    reward: 0,
    done: false,
  });
  expect(await ok(`/observation?id=${id}`)).toBe('Done.');
  expect(await step('finish')).toMatchObject({
    reward: 0,
    done: true,
    status: 'completed',
    reason: 'The lamp in the attic is still on.',
  });
  expect(await ask('/step', { id, action: 'more' })).toEqual(
    refusal(409, 'is over, with the status completed'),
  );
});

test('seats that play one task at once each have their own world and trial', async () => {
  const seats = await Promise.all(Array.from({ length: 12 }, () => sit('place-2')));
  const places = seats[0].opening.observation.match(/go to .*/g);
  const placeOf = (index) => places[index % places.length];
  await Promise.all(seats.map(({ step }, index) => step('take_action', { action: placeOf(index) })));
  for (const [index, { id }] of seats.entries())
    expect(await ok(`/observation?id=${id}`)).not.toContain(`${placeOf(index)}\n`);
  await Promise.all(seats.map(({ id }) => ok('/close', { id })));
  const episodes = written('place-2').toSorted((a, b) => a.trial - b.trial);
  expect(episodes.map(({ trial }) => trial)).toEqual([...Array(13).keys()]);
  for (const [index, { opening }] of seats.entries()) {
    expect(episodes[opening.trial]).toMatchObject({
      status: 'cancelled',
      score: null,
      steps: [{ action: { calls: [{ args: { action: placeOf(index) } }] } }],
    });
  }
});

test('a bad request says why, and costs no step', async () => {
  const { id: fresh } = await ok('/create', {});
  const { id, step } = await sit('hall');
  const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  for (const [args, expected] of [
    [['/step', { id: fresh, action: 'x' }], refusal(409, 'no episode yet')],
    [[`/observation?id=${fresh}`], refusal(409, 'no episode yet')],
    [['/observation'], refusal(400, '"id" is missing')],
    [['/step', { id: 9999, action: 'x' }], refusal(404, 'There is no seat 9999')],
    [['/step', { id: 'one', action: 'x' }], refusal(400, '"id" should be')],
    [['/reset', { id }], refusal(400, '"data_idx" is missing')],
    [['/reset', { id, data_idx: -1 }], refusal(404, `from 0 to ${tasks.length - 1}`)],
    [['/reset', { id, data_idx: tasks.length }], refusal(404, 'There is no data_idx')],
    [['/step', '{"id": '], refusal(400, 'not valid JSON')],
    [['/step', 'null'], refusal(400, 'should be an object')],
    [['/step', `{"id": ${id}, "action": ${deep}}`], refusal(400, 'nested too deeply')],
    [['/step', { id }], refusal(400, 'The action should be')],
    [['/step', { id, action: [] }], refusal(400, 'The action should be')],
    [['/step', { id, action: { text: 'x' } }], refusal(400, 'The action should be')],
    [['/step', { id, action: [{ name: 'finish' }] }], refusal(400, 'tool" is missing')],
    [['/step', { id, action: 'x'.repeat(120_001) }], refusal(413, '120000 characters')],
    [['/step', { id, action: 'x'.repeat(5_000_000) }], refusal(413, '1 MB')],
    [['/step'], refusal(405, 'takes POST')],
    [['/constructor'], refusal(404, 'POST /reset')],
    [['/close', { id }, { Host: 'rebound.example' }], refusal(403, 'Host')],
    [['/close', { id }, { Host: 'localhost.example' }], refusal(403, 'Host')],
    [['/close', { id }, { Origin: 'http://localhost:1' }], refusal(403, 'Origin')],
    [['/close', { id }, { Origin: 'null' }], refusal(403, 'Origin')],
  ])
    expect(await ask(...args), JSON.stringify(args).slice(0, 80)).toEqual(expected);

  const halfSent = request(`${server.url}/close`, { method: 'POST', headers: { 'Content-Length': 100 } });
  await new Promise((sent) => halfSent.on('error', () => undefined).write(JSON.stringify({ id }), sent));
  halfSent.destroy();

  await step('set_lamp', { room: 'hall', on: true });
  expect(await step('finish')).toMatchObject({ reward: 1, done: true });
  expect(written('hall')).toMatchObject([{ score: 1, stepCount: 2 }]);
});

test('a seat takes one request at a time, and a step whose client hangs up still counts', async () => {
  verdict = withResolvers();
  const { id } = await sit('judged');
  const dropped = send('/step', { id, action: 'Answer: red' }).on('error', () => undefined);
  await expect.poll(() => judge.posts().length).toBe(1);
  expect(await ask('/step', { id, action: 'Answer: blue' })).toEqual(refusal(409, 'still busy'));
  expect(await ask('/reset', { id, data_idx: 0 })).toEqual(refusal(409, 'still busy'));
  dropped.destroy();
  verdict.resolve(chatAnswer('{"correct": true, "reason": "Both are red."}'));
  await expect.poll(() => ask('/step', { id, action: 'x' })).toEqual(refusal(409, 'the reward 1'));
});

test('closing a seat ends the step that it waits for', async () => {
  verdict = withResolvers();
  const { id, step } = await sit('judged');
  const waiting = step('answer', { answer: 'red' });
  await expect.poll(() => judge.posts().length).toBe(2);
  await ok('/close', { id });
  expect(await waiting).toMatchObject({ reward: null, done: true, status: 'cancelled' });
  expect(await ask('/close', { id })).toEqual(refusal(404, 'was closed'));
});

test('an episode that is not scored has no reward, and can end at reset', async () => {
  expect((await sit('unhosted')).opening).toMatchObject({ reward: null, done: true, status: 'unsupported' });
  expect(await (await sit('broken')).step('finish')).toMatchObject({
    reward: null,
    done: true,
    status: 'error',
    reason: expect.stringContaining('torch.js'),
  });
});

test('pictures and changed tools reach the client', async () => {
  const { opening } = await sit('picture');
  expect(opening.images).toEqual([expect.stringContaining(`data:image/png;base64,${PICTURE_START}`)]);
  expect(JSON.stringify(opening)).not.toContain('vermilion');

  const game = await sit('random-1');
  expect(game.opening.tools).toMatchObject([{ name: 'guess' }]);
  expect((await game.step('guess', { guess_type: 'eel', target_position: 0 })).tools).toMatchObject([
    { name: 'act' },
  ]);
  await ok('/reset', { id: game.id, data_idx: indexOf('watts') });
  expect(written('random-1')).toMatchObject([
    { status: 'cancelled', stepCount: 1, reason: expect.stringContaining('reset') },
  ]);
});

test('Ctrl-C writes the unfinished episodes, and a second server is kept from the file until then', async () => {
  expect(await launch()).toMatchObject({ code: 2, stderr: expect.stringContaining('another Benchtop') });
  // The status is 1 because of the broken check.
  expect(await server.stop('SIGINT')).toMatchObject({ code: 1, stdout: `${server.url}\n` });
  expect([...written('picture'), ...written('watts')]).toMatchObject([
    { status: 'cancelled' },
    { status: 'cancelled' },
  ]);
  expect(readdirSync(path.dirname(path.join(folder.cwd, OUT))).join()).not.toContain('.lock');
});

test('a restart goes on with the file, and a client that vanishes frees its seat', async () => {
  const before = folder.episodes(OUT);
  appendFileSync(path.join(folder.cwd, OUT), '{"pack":"lamps","task":"cut of');
  server = await start('--seats', '1', '--idle-timeout', '3');
  const { id, opening } = await sit('hall');
  expect(await ask('/create', {})).toEqual(refusal(429, 'the limit is 1 seat'));
  expect(opening.trial).toBe(1);
  await expect
    .poll(() => written('hall'))
    .toMatchObject([
      { score: 1 },
      { status: 'cancelled', reason: expect.stringContaining('no request for 3 s') },
    ]);
  expect(await ask('/step', { id, action: 'x' })).toEqual(refusal(404, '--idle-timeout'));
  await ok('/create', {});
  expect(await server.stop('SIGTERM')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is cut off'),
  });
  expect(folder.episodes(OUT)).toHaveLength(before.length + 1);
  expect(folder.episodes(OUT)).toEqual(expect.arrayContaining(before));
});

test('a file of another set-up or of another kind is left as it is, and needless flags are refused', async () => {
  const before = [folder.text(OUT), folder.text('torch.js')];
  const endings = await Promise.all([
    launch('--seed', '1'),
    launch('--out', 'torch.js'),
    launch('--temperature', '1'),
    launch('--port', new URL(judge.url).port),
    benchtop('mcp', '--pack', 'db'),
  ]);
  expect(endings).toMatchObject(
    [
      /^--out: .*another set-up \(seed\)/m,
      /not a run file/,
      /not take --temperature/,
      /is taken/,
      /needs --pack and --out/,
    ].map((words) => ({ code: 2, stdout: '', stderr: expect.stringMatching(words) })),
  );
  expect([folder.text(OUT), folder.text('torch.js')]).toEqual(before);
});

test('the page imports the episodes, regrades them and forks one', async () => {
  const page = await app.open('#/runs');
  const [header, ...lines] = folder.text(OUT).split('\n');
  const household = lines.filter((line) => line.startsWith('{"pack":"household"'));
  await chooseFiles(page, 'Import run files', [OUT, [header, ...household].join('\n')]);
  await page.locator(`a[href="#/runs/${folder.header(OUT).id}"]`).click();
  await press(page, 'Regrade');
  await page.getByText('No score changed.').waitFor();
  await page.keyboard.press('Escape');
  await page.getByLabel('Episodes').getByRole('link', { name: 'place-1' }).first().click();
  await page
    .getByRole('button', { name: /^Fork at step/ })
    .last()
    .click();
  await press(page, 'Start the fork');
  await page.getByText('your turn').waitFor();
  expect(await page.getByLabel('Your move').count()).toBe(1);
});
