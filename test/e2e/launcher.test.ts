import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../../src/cli/browser.ts';
import { VERSION } from '../../src/store/versions.ts';
import { parseLines, runScript, scratchFolder } from '../support/app.ts';
import { answer, jsonl, operation, QUESTION, WRITE } from '../support/db.ts';
import { makeShard } from '../support/mind2web.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const cache = mkdtempSync(path.join(tmpdir(), 'benchtop-cache-'));
afterAll(() => rmSync(cache, { recursive: true, force: true }));

/** A folder with these files, and the launcher run in it. */
function workspace(files = {}, { env = {}, fromSource = false } = {}) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(cwd, name), content);
  return {
    cwd,
    benchtop: (line, ...more) =>
      runScript('benchtop', [...line.split(' '), ...more], {
        cwd,
        fromSource,
        env: { BENCHTOP_CACHE: cache, ...env },
      }),
    episodes: (name) => parseLines(readFileSync(path.join(cwd, name), 'utf8')).slice(1),
    text: (name) => readFileSync(path.join(cwd, name), 'utf8'),
    write: (name, text) => writeFileSync(path.join(cwd, name), text),
    has: (name) => existsSync(path.join(cwd, name)),
  };
}

test('packs lists the catalogue', async () => {
  const { stdout } = await workspace().benchtop('packs --json');
  expect(JSON.parse(stdout)).toEqual(
    expect.arrayContaining([
      { id: 'db', env: 'db', tasks: 30, builtIn: true },
      { id: 'agentbench/db', env: 'db', tasks: 300, builtIn: false },
    ]),
  );
});

test('serve, as `npm start` runs it, prints its address, and serves the page isolated and with a policy', async () => {
  const { child } = runScript('benchtop', ['serve', '--port', '0'], { fromSource: true });
  onTestFinished(() => void child.kill());
  const url = await new Promise((resolve) => child.stdout.once('data', (line) => resolve(line.trim())));
  const response = await fetch(url);
  expect(response.headers.get('cross-origin-embedder-policy')).toBe('credentialless');
  expect(await response.text()).toContain('Content-Security-Policy');
  expect((await workspace().benchtop(`serve --port ${new URL(url).port}`)).stderr).toContain('is taken');
});

test('shards share out the tasks, and report joins them', async () => {
  const { benchtop, episodes } = workspace();
  const run = (index) =>
    benchtop(`run --pack db --model reference --limit 6 --trials 2 --shard ${index}/2 --out ${index}.jsonl`);
  expect(await Promise.all([run(1), run(2)])).toMatchObject([
    { code: 0, stdout: '' },
    { code: 0, stdout: '' },
  ]);
  expect([episodes('1.jsonl').length, episodes('2.jsonl').length]).toEqual([6, 6]);
  expect(JSON.parse((await benchtop('report 1.jsonl 2.jsonl 2.jsonl --json')).stdout)).toMatchObject({
    packs: [
      {
        pack: 'db',
        episodes: 12,
        score: 1,
        interval: [expect.closeTo(0.61, 2), 1],
        statuses: { completed: 12 },
      },
    ],
    overall: null,
  });
});

test('from a checkout, a script plays an upstream file, and does nothing once it runs out', async () => {
  const script = JSON.stringify({ 0: [answer('["2"]')], 1: [operation(WRITE.label[0])] });
  const files = { 'tasks.jsonl': jsonl(QUESTION, WRITE, QUESTION), 'script.json': script };
  const { benchtop, episodes } = workspace(files, { fromSource: true });
  expect((await benchtop('run --pack tasks.jsonl --model script:script.json --out out/run.jsonl')).code).toBe(
    0,
  );
  expect(episodes('out/run.jsonl').map(({ task, score }) => [task, score])).toEqual([
    ['0', 1],
    ['1', 1],
    ['2', 0],
  ]);
});

test('a failing task is an error that ends nothing, and --resume plays only that again', async () => {
  let mended = false;
  const server = await startChatServer(({ body }) =>
    !mended && JSON.stringify(body).includes('now 8')
      ? { status: 400, json: { error: 'No.' } }
      : chatAnswer(answer('["2"]')),
  );
  onTestFinished(() => server.close());
  const { benchtop, episodes } = workspace(
    { 'tasks.jsonl': jsonl(WRITE, QUESTION) },
    { env: { OPENAI_API_KEY: 'sk-dummy-from-the-environment' } },
  );
  const line = `run --pack tasks.jsonl --model openai:mock --base-url ${server.url}/v1 --out run.jsonl --resume`;

  expect((await benchtop(line)).code).toBe(1);
  expect(episodes('run.jsonl').map(({ status, score }) => [status, score])).toEqual([
    ['error', null],
    ['completed', 1],
  ]);
  expect(await benchtop(line, '--protocol', 'lenient')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('another set-up (protocol)'),
  });
  mended = true;
  expect((await benchtop(line)).code).toBe(0);
  expect(episodes('run.jsonl').map(({ score }) => score)).toEqual([0, 1]);
  expect(server.posts().map(({ headers }) => headers.authorization)).toEqual(
    Array(3).fill('Bearer sk-dummy-from-the-environment'),
  );
});

/** The states of a process group's members that have not ended. */
function livingIn(group) {
  const stats = spawnSync('sh', ['-c', 'cat /proc/[0-9]*/stat'], { encoding: 'utf8' }).stdout;
  return stats.match(new RegExp(`\\) [^Z] \\d+ ${group} `, 'g')) ?? [];
}

test.runIf(process.platform === 'linux')(
  'a run has its file to itself, and goes on after a hang-up, a killed or frozen browser, and a killed launcher',
  async () => {
    let stalls = true;
    const server = await startChatServer(({ body }) =>
      stalls && JSON.stringify(body).includes('now 8') ? { ending: 'stall' } : chatAnswer(answer('["2"]')),
    );
    onTestFinished(() => server.close());
    const { cwd, benchtop, episodes, text } = workspace({ 'tasks.jsonl': jsonl(QUESTION, WRITE) });
    const line = `run --pack tasks.jsonl --model openai:mock --base-url ${server.url}/v1 --offline --concurrency 1 --resume --out`;
    async function stalled(requests) {
      const ended = benchtop(line, 'run');
      onTestFinished(() => void ended.child.kill());
      await expect.poll(() => server.posts(), { timeout: 60_000 }).toHaveLength(requests);
      const { pid } = ended.child;
      const browser = Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
      return { ended, child: ended.child, browser };
    }

    const first = await stalled(2);
    await expect.poll(() => episodes('run')).toHaveLength(1);
    const before = text('run');
    symlinkSync('run', path.join(cwd, 'link'));
    const rivals = [`${line} link`, 'merge absent --out ./run', 'paper --model noop --offline --out run'];
    for (const refused of await Promise.all(rivals.map((rival) => benchtop(rival))))
      expect(refused).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(`(process ${first.child.pid})`),
      });
    expect(text('run')).toBe(before);
    first.child.stderr.destroy();
    first.child.kill('SIGHUP');
    expect((await first.ended).code).toBe(130);
    expect(episodes('run').map(({ status }) => status)).toEqual(['completed', 'cancelled']);

    const second = await stalled(3);
    process.kill(-second.browser, 'SIGKILL');
    expect(await second.ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/has stopped \(SIGKILL\)\.\n.*with --resume\.\n$/),
    });

    const frozen = await stalled(4);
    process.kill(-frozen.browser, 'SIGSTOP');
    const presses = setInterval(() => frozen.child.kill('SIGINT'), 300);
    expect((await frozen.ended.finally(() => clearInterval(presses))).code).toBe(130);
    expect(readdirSync(cwd).sort()).toEqual(['link', 'run', 'tasks.jsonl']);

    await expect.poll(() => livingIn(frozen.browser)).toEqual([]);
    chmodSync(path.join(cwd, 'run'), 0o600);
    const third = await stalled(5);
    third.child.kill('SIGKILL');
    process.kill(-third.browser, 'SIGKILL');
    await third.ended;
    stalls = false;
    expect((await benchtop(line, 'run')).code).toBe(0);
    expect(text('run')).toContain(before.split('\n')[1]);
    expect(episodes('run').map(({ score }) => score)).toEqual([1, 0]);
    expect(statSync(path.join(cwd, 'run')).mode & 0o777).toBe(0o600);
    expect(readdirSync(cwd).sort()).toEqual(['link', 'run', 'tasks.jsonl']);
  },
);

test('after a refused parameter, the advice is a new run', async () => {
  const server = await startChatServer({ status: 400, json: { error: 'Unknown argument: min_p' } });
  onTestFinished(() => server.close());
  const { benchtop } = workspace({ 'tasks.jsonl': jsonl(QUESTION) });
  const line = `run --pack tasks.jsonl --model openai:mock --base-url ${server.url}/v1 --out run.jsonl`;
  const { stderr } = await benchtop(line, '--set', 'min_p=.05');
  expect(stderr).toMatch(
    /does not accept min_p.*\nCorrect it.*\nThen start a new run, without --resume\.\s*$/,
  );
});

test('a dead model halts the run with its words, and the failed tasks do not block --resume', async () => {
  const tasks = ['odd', 'odd', 'odd', 'even'].map((description) => ({ ...QUESTION, description }));
  const server = await startChatServer(({ body }) =>
    body.messages.at(-1).content.includes('odd')
      ? { status: 400, json: { error: 'The weights are gone.' } }
      : chatAnswer(answer('["2"]')),
  );
  onTestFinished(() => server.close());
  const { benchtop, episodes } = workspace({ 'tasks.jsonl': jsonl(...tasks) });
  const line = `run --pack tasks.jsonl --model openai:mock --base-url ${server.url}/v1 --out run.jsonl --resume`;

  expect(await benchtop(line, '--set', 'top_p=0.9', 'stop=["END"]')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/3 tasks in a row failed.*The weights are gone\.\nCheck .*\n.*--resume/),
  });
  expect(server.posts().map(({ body }) => body)).toMatchObject(Array(3).fill({ top_p: 0.9, stop: ['END'] }));
  expect((await benchtop(line, '--set', 'stop=["END"]', '--set', 'top_p=0.9')).stderr).toContain('top_p 0.9');
  expect(episodes('run.jsonl').map(({ score }) => score)).toEqual([null, null, null, 1]);
  expect(await benchtop(line, '--set', 'model=other')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('model cannot be set'),
  });
});

test('--task, --level and --name carry through shards, resuming, merging and reports', async () => {
  const { benchtop, episodes, text } = workspace();
  const run = 'run --pack db --model reference';
  expect((await benchtop(`${run} --task total-1 price-1 --out a --name`, '<b>q4</b>\u001b[2J')).code).toBe(0);
  expect((await benchtop(`${run} --task price-1 --task total-1 --out a --resume`)).code).toBe(0);
  expect(episodes('a').map(({ task }) => task)).toEqual(['price-1', 'total-1']);
  expect((await benchtop('report a')).stdout).toContain(
    `<b>q4</b>\uFFFD[2J (reference) · played by Benchtop ${VERSION}`,
  );

  const shard = (index) =>
    benchtop(`${run} --level 2 3 --limit 4 --shard ${index}/2 --name hard --out ${index}`);
  await Promise.all([shard(1), shard(2)]);
  await benchtop('merge 1 2 --out both');
  expect(episodes('both').map(({ level }) => level)).toEqual([2, 2, 3, 3]);
  expect(parseLines(text('both'))[0]).toMatchObject({
    benchtop: VERSION,
    config: { name: 'hard', levels: [2, 3] },
  });
});

test('a file with an older version of a task is not resumed, merged or pooled, and stays as it is', async () => {
  const { benchtop, episodes, text, write } = workspace();
  const run = 'run --pack db --model reference --limit 2 --resume --out';
  await benchtop(run, 'new');
  const old = text('new').replace(episodes('new')[0].taskHash, 'older');
  write('old', old);
  for (const refused of [await benchtop(run, 'old'), await benchtop('merge new old --out old')])
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('1 task changed') });
  expect(text('old')).toBe(old);
  expect(JSON.parse((await benchtop('report new old --json')).stdout)).toMatchObject({
    packs: [{ episodes: 2 }, { episodes: 2 }],
    notes: [expect.stringContaining('1 task changed')],
  });
});

test('--offline reaches the given server, and not the one that it redirects to', async () => {
  const other = await startChatServer(chatAnswer(answer('["2"]')));
  const onwards = { status: 307, headers: { location: `${other.url}/v1/chat/completions` }, text: '' };
  // The first task is the redirected one. After a reply, a blocked request would be waited out like a rate limit.
  const given = await startChatServer(({ body }) =>
    JSON.stringify(body).includes('now 8') ? chatAnswer(answer('["2"]')) : onwards,
  );
  onTestFinished(() => Promise.all([given.close(), other.close()]));
  const env = { BENCHTOP_BROWSER: ensureBrowser() };
  const { benchtop, episodes } = workspace({ 'tasks.jsonl': jsonl(QUESTION, WRITE) }, { env });
  const line = `run --pack tasks.jsonl --model openai:mock --base-url ${given.url}/v1 --out run.jsonl --resume`;

  expect((await benchtop(line, '--offline')).code).toBe(1);
  expect([episodes('run.jsonl').map(({ score }) => score), other.requests]).toEqual([[null, 0], []]);
  expect((await benchtop(line)).code).toBe(0);
  expect(other.posts()).toHaveLength(1);
});

test('a dead server gives the cure, and no run file', async () => {
  const server = await startChatServer({});
  await server.close();
  const { benchtop, has } = workspace();
  const { code, stderr } = await benchtop(
    `run --pack db --model openai:mock --base-url ${server.url}/v1 --out run.jsonl`,
  );
  expect([code, has('run.jsonl')]).toEqual([2, false]);
  expect(stderr).toMatch(/no server answers[^]*Start/);
});

test.each([
  ['run --pack db --model noop', 'needs --pack, --model and --out'],
  ['run --pack chess --model noop --out a', 'There is no pack or file "chess"'],
  ['run --pack agentbench/browse --model noop --out a', 'needs a Mind2Web shard'],
  ['run --pack db --model gpt --out a', 'names no back end'],
  ['run --pack db --model noop --out a --limit 0', '--limit takes a number of at least 1'],
  ['run --pack db --model noop --out a --shard 3/2', '--shard takes I/N'],
  ['run --pack db --model script:bad.jsonl --out a', 'bad.jsonl: the field'],
  ['run --pack bad.jsonl --model noop --out a', 'bad.jsonl, line 1: the field "label" is missing'],
  ['run --pack db --model noop --out a --task price-1 prize-1', 'There is no task "prize-1" in db'],
  ['run --pack db --model noop --out a --level 1 4', 'None of the tasks of db has level 4'],
  ['run --pack db --model noop --out a --level easy', '--level takes a number'],
  ['run --pack db --model noop --out a --name=', '--name takes a text'],
  ['report bad.jsonl', 'is not a run file'],
])('benchtop %s is refused', async (line, message) => {
  const { benchtop, has } = workspace({ 'bad.jsonl': jsonl({ ...QUESTION, label: undefined }) });
  expect(await benchtop(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(has('a')).toBe(false);
});

test.skipIf(!hasData)(
  'an official pack is found in a data folder, and scored with and without its flagged tasks',
  async () => {
    const { benchtop } = workspace();
    await benchtop(
      'run --pack agentbench/db-dev --model reference --out run.jsonl --data',
      sharedPath('data'),
    );
    const { packs } = JSON.parse((await benchtop('report run.jsonl --json')).stdout);
    expect(packs).toMatchObject([{ episodes: 60, score: 1, withoutFlagged: { scored: 57, flagged: 3 } }]);
  },
);

test('one command runs all eight built-in environments, and the reference solver scores 1 on each', async () => {
  const eight = ['os', 'db', 'kg', 'cards', 'puzzles', 'household', 'shop', 'browse'];
  const { benchtop } = workspace();
  expect(
    (
      await benchtop(
        `run --pack ${eight.join(' ')} --model reference --limit 1 --engine lite --out run.jsonl`,
      )
    ).code,
  ).toBe(0);
  const { packs } = JSON.parse((await benchtop('report run.jsonl --json')).stdout);
  expect(packs.map(({ pack, score }) => [pack, score]).sort()).toEqual(eight.map((pack) => [pack, 1]).sort());
});

test('a Mind2Web shard runs whole as a file, and as the official pack from a data folder with its ranks', async () => {
  const { shard, ranks } = makeShard(35, { size: 40 });
  const { benchtop, episodes } = workspace({
    'shard.json': JSON.stringify(shard),
    'ranks.json': JSON.stringify(ranks),
  });
  const line =
    'run --pack shard.json agentbench/browse --data . --model reference --shard 4/100 --out run.jsonl';
  expect((await benchtop(line)).code).toBe(0);
  expect(
    episodes('run.jsonl').map(({ pack, task, score, conditions }) => [pack, task, score, conditions.ranking]),
  ).toEqual([
    ['agentbench/browse', '98', 1, 'supplied with the data'],
    ['shard.json', '3', 0, 'supplied with the data'],
    ['shard.json', '103', 0, 'supplied with the data'],
  ]);
});
