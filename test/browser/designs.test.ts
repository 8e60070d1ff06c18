import { describe, expect, test } from 'vitest';
import { DESIGNS } from '../../src/agents/choice.ts';
import { loadDesign } from '../../src/agents/load-design.ts';
import { designOf } from '../../src/agents/module/design.ts';
import { reference } from '../../src/agents/reference.ts';
import { sourceOf } from '../../src/agents/sources.ts';
import { innerCallsOf } from '../../src/core/inner-calls.ts';
import { PROTOCOL_NAMES } from '../../src/core/settings.ts';
import { declareCrash } from '../../src/engines/sandbox/crash.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { loadPack } from '../../src/packs/load.ts';
import { playJob } from '../../src/run/job.ts';
import { regrade } from '../../src/run/replay.ts';
import { Runner } from '../../src/run/runner.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import { readEpisodes } from '../../src/store/runs.ts';
import example from '../../examples/agent.js?raw';

const NAMES = Object.keys(DESIGNS);

async function playerOf({ id, demo, load, instant }) {
  const [environment, { tasks }] = await Promise.all([load(), loadPack({ id }, 0, [demo])]);
  const task = tasks.find((each) => each.id === demo);
  return (design, { protocol = 'text', noise = undefined, ...plan } = {}) =>
    playJob(
      { pack: id, env: id, environment, task, trial: 0, protocol, options: instant },
      { seed: 0, settings: {}, options: {}, noise },
      { agent: reference, design, signal: new AbortController().signal, ...plan },
    );
}
const moduleOf = (text) => designOf({ name: 'mine.js', text });
const playDb = await playerOf(MANIFESTS[0]);

describe.each(MANIFESTS.map((manifest, index) => ({ ...manifest, index })))('$id', (manifest) => {
  // Over the environments, each design meets each protocol.
  test("every design, and the example's module, passes with the reference's replies", async () => {
    const play = await playerOf(manifest);
    for (const [index, name] of NAMES.entries()) {
      const protocol = PROTOCOL_NAMES[(index + manifest.index) % PROTOCOL_NAMES.length];
      expect((await play(await loadDesign(name), { protocol })).result.score, `${name} ${protocol}`).toBe(1);
    }
    expect((await play(await moduleOf(example))).result.score).toBe(1);
  });

  test('act is not asked to think, and the critic checks the last move of a task that one can spoil', async () => {
    const play = await playerOf(manifest);
    const { log } = await play(await loadDesign('act'));
    const [{ add }] = innerCallsOf(log);
    expect(add.map(({ content }) => content).join('\n')).not.toMatch(
      /\bthink when|\bthought\b|what you plan/i,
    );
    const labels = innerCallsOf((await play(await loadDesign('critic'))).log).map(({ label }) => label);
    expect(labels.includes('critic')).toBe(manifest.id !== 'puzzles');
  });
});

test.each(NAMES)("the editor's copy of %s asks in the sandbox what the design itself asks", async (name) => {
  expect(sourceOf(name)).not.toMatch(/\bDesk\b|import/);
  const plan = { protocol: 'tools', lastFailure: [{ role: 'user', content: 'Earlier.' }] };
  const [own, copy] = [await loadDesign(name), await moduleOf(sourceOf(name))];
  expect([copy.thought, copy.remembers]).toEqual([own.thought, own.remembers]);
  const asked = async (design) =>
    innerCallsOf((await playDb(design, plan)).log).map((call) => ({ ...call, ms: 0 }));
  expect(await asked(copy)).toEqual(await asked(own));
});

test('a module is told of tools that noise reveals', async () => {
  const { result, log } = await playDb(await moduleOf(example), { noise: ['hidden-tools'] });
  expect(result.score).toBe(1);
  const [first, second] = innerCallsOf(log).map(({ add }) => add.at(-1).content);
  expect([first, second].map((text) => text.includes('Action: Operation'))).toEqual([false, true]);
});

describe.concurrent('a bad module', () => {
  const agent = (body) =>
    `// An agent.\nexport default async function ({ generate, act, prompt }) {\n${body}\n}`;

  test.each([
    ['export default {', 'mine.js, line 1: this is not valid JavaScript.'],
    [
      '\nexport default { id: "lamps" }',
      "mine.js, line 2: an agent's default export should be a function. If this is an environment",
    ],
    [
      '\n\nnull.x;\nexport default () => {}',
      "mine.js, line 3: TypeError: Cannot read properties of null (reading 'x')",
    ],
    [
      'export default () => {}\nexport const thought = "no"',
      'mine.js: the field "thought" should be true or false.',
    ],
  ])('is refused before any episode: %j', (text, message) => expect(moduleOf(text)).rejects.toThrow(message));

  test.each([
    [
      'await generate(prompt.messages);\nthrow new RangeError("Boom.");',
      'mine.js, line 4: RangeError: Boom.',
    ],
    ['\nawait act(42);', 'mine.js, line 4: Error: act: the value should be the text of a reply'],
    [
      '\n\nawait generate(prompt.messages);',
      'mine.js, line 5: the agent returned before the episode was over. Go on calling act until its result has done: true, as it does after a final answer.',
    ],
    [
      'for (;;)\n  await generate(prompt.messages);',
      'mine.js, line 4: Error: generate was called more than 25 times',
    ],
    [
      'for (;;)\n  generate(prompt.messages);',
      'mine.js, line 4: Error: 100 calls are waiting. Is an "await" missing?',
    ],
    ['const down = () =>\n  down();\ndown();', 'RangeError: Maximum call stack size exceeded'],
    [
      'setTimeout(() => oops);\nawait new Promise(() => {});',
      'mine.js, line 3: ReferenceError: oops is not defined',
    ],
    ['await generate(prompt.messages);\n\nwhile (true) {}', 'mine.js, line 5: it was stopped after 15 s.'],
    [
      '\nawait generate(prompt.messages);\nawait new Promise(() => {});',
      'mine.js, line 4: it was stopped after 15 s.',
    ],
  ])('fails its episode, with its line: %j', async (body, reason) => {
    const { result } = await playDb(await moduleOf(agent(body)));
    expect(result).toMatchObject({ score: 0, forfeited: true, reason: expect.stringContaining(reason) });
    expect(result.timeouts).toBe(reason.includes('stopped after') ? 1 : undefined);
  });
});

test('a module goes on from where it was when the sandboxes crash, and no model call is made twice', async () => {
  const design = await moduleOf(example);
  let asked = 0;
  const crashing = (seat) => {
    const solver = reference(seat);
    return { reply: (request) => (asked++, declareCrash(), solver.reply(request)) };
  };
  const { result } = await playDb(design, { agent: crashing });
  expect(result).toMatchObject({ score: 1, modelCalls: asked });
  expect(asked).toBe((await playDb(design)).result.modelCalls);
});

async function run(config, prepare = () => {}) {
  const runner = new Runner(
    config.id ? config : newRun(configSchema.parse({ packs: [{ id: 'db' }], ...config })),
  );
  prepare(runner);
  await runner.start();
  expect(runner.error).toBeUndefined();
  return { runner, episodes: await readEpisodes(runner.run.id) };
}

test('a crash costs one episode, is the same on a replay, and nothing passes between episodes', async () => {
  const code = `let played = 0;
    export default async function ({ trial, prompt, generate, act }) {
      if (played++ > 0 || trial === 1) throw new Error('Boom.');
      for (let turn = { prompt }; !turn.done; ) turn = await act(await generate(turn.prompt.messages));
    }`;
  const { runner, episodes } = await run({
    model: { spec: 'reference' },
    agent: { name: 'mine.js', code },
    limit: 1,
    trials: 3,
  });
  expect(episodes.map(({ result }) => result.score)).toEqual([1, 0, 1]);
  for (const episode of episodes) expect((await regrade(runner.run, episode)).result).toEqual(episode.result);
});

test('under reflect a trial waits for the one before, and is shown its record but not its verdict', async () => {
  const [{ id, check }] = (await loadPack({ id: 'db' }, 0)).tasks;
  const script = { [id]: ['Action: Answer\nFinal Answer: ["nonsense"]'] };
  const { episodes } = await run({
    model: { spec: 'script:s' },
    script,
    agent: { name: 'reflect' },
    only: [id],
    trials: 3,
    concurrency: 3,
  });
  expect(episodes.map(({ result }) => result.informed)).toEqual([undefined, true, true]);
  const [first, second] = episodes;
  const [lesson] = innerCallsOf(second.log);
  expect(lesson).toMatchObject({
    label: 'lesson',
    add: [{ content: expect.stringContaining('["nonsense"]') }],
  });
  expect(first.result.reason).toContain(check.answers[0]);
  expect(lesson.add[0].content).not.toContain(check.answers[0]);
  const passing = await run({
    model: { spec: 'reference' },
    agent: { name: 'reflect' },
    only: [id],
    trials: 2,
  });
  expect(passing.episodes.map(({ result }) => result.informed)).toEqual([undefined, undefined]);
});

test('a run that is stopped between two calls of a step has the first in storage, and goes on from it', async () => {
  const config = { model: { spec: 'reference' }, agent: { name: 'vote' }, limit: 1 };
  const stopped = await run(config, (runner) => {
    runner.onChange = () =>
      [...runner.live.values()].some(({ episode }) => episode.result.modelCalls === 3) && runner.stop();
  });
  expect(stopped.episodes[0]).toMatchObject({
    result: { status: 'cancelled', stepCount: 1 },
    log: { pending: [{ label: 'vote 1' }] },
  });
  const [{ result, log }] = (await run(stopped.runner.run)).episodes;
  expect(result).toMatchObject({ score: 1, modelCalls: 2 * result.stepCount });
  expect(log.pending).toBeUndefined();
});
