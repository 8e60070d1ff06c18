import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { noop } from '../../../src/agents/noop.ts';
import { random } from '../../../src/agents/random.ts';
import { groupBy } from '../../../src/core/group-by.ts';
import { findManifest, WITH_HOST } from '../../../src/envs/registry.ts';
import { describeStatus } from '../../../src/report/describe.ts';
import { diagnose } from '../../../src/report/diagnose.ts';
import { withSteps } from '../../../src/share/upstream/steps.ts';
import { playPlain, playReplies, recordMoves, testFaults } from '../../support/faults.ts';
import { PLANTS } from '../../support/faults/plants.ts';
import { flawsOf } from '../../support/reasons.ts';

// The worlds that need a page get their faults in `test/browser/faults.test.ts`.

vi.mock('../../../src/envs/kg/world/load-atlas.ts', () => import('../../support/atlas.ts'));
vi.mock('sql.js/dist/sql-wasm-browser.wasm?url', () => ({
  default: 'node_modules/sql.js/dist/sql-wasm.wasm',
}));

const IN_NODE = WITH_HOST.filter(({ parts }) => parts.workerWorld);

async function open({ id, load, parts }, only = undefined) {
  const { createWorld } = await parts.workerWorld();
  return { createWorld, tasks: await (await load()).loadPack(id, { seed: 0, only }) };
}

testFaults(IN_NODE, open);

test.each(IN_NODE)(
  '$id: a near miss and a random play of every template get a plain reason',
  async (manifest) => {
    const [{ tasks, createWorld }, environment] = [await open(manifest), await manifest.load()];
    const results = [];
    for (const [task] of groupBy(tasks, ({ kind }) => kind).values()) {
      const job = {
        pack: manifest.id,
        env: manifest.id,
        environment,
        task,
        trial: 0,
        protocol: 'text',
        createWorld,
      };
      const { moves } = await recordMoves(job);
      const missed = await playReplies(job, moves.toSpliced(-2, 1), moves.length + 3);
      results.push(missed.result, (await playPlain(job, random, 6)).result);
    }
    expect(results.filter(({ score }) => score < 1).length).toBeGreaterThan(results.length / 2);
    expect(results.flatMap(flawsOf)).toEqual([]);
  },
);

async function jobOf(env, id) {
  const manifest = findManifest(env);
  const { tasks, createWorld } = await open(manifest, [id]);
  const task = tasks.find((each) => each.id === id);
  return {
    pack: env,
    env,
    environment: await manifest.load(),
    task,
    trial: 0,
    protocol: 'text',
    createWorld,
  };
}

/** The episode as upstream logs it. */
function withoutScenes({ result, log }) {
  const bare = (turn) => turn && { ...turn, scene: undefined };
  const steps = log.steps.map((step) => ({ ...step, turn: bare(step.turn) }));
  return { result, log: { opening: bare(log.opening), steps, closing: bare(log.closing) } };
}

test('a game of cards that is lost is traced to the move after which the agent stayed behind', async () => {
  const episode = await playPlain(await jobOf('cards', 'searching-1'), random);
  const { cause, step, text } = await diagnose(episode);
  expect([episode.result.status, cause, text]).toEqual([
    'completed',
    'wrong-approach',
    expect.stringContaining('never caught up'),
  ]);
  expect(episode.log.steps[step - 1].action.calls[0].tool).toBe('act');
  expect(await diagnose(withoutScenes(episode))).toMatchObject({
    cause,
    text: expect.stringContaining('no earlier move'),
  });
});

test.each([
  ['kg', 'a wrong relation', 'wrong-approach 2'],
  ['kg', 'a relation not followed', 'wrong-approach 2'],
  ['cards', 'hurting its own fish', 'wrong-approach 2'],
  ['puzzles', 'variants that the host cannot follow', 'loop 2'],
  ['retail', 'an extra write', 'unknown 3'],
  ['ledger', 'a wrong date', 'unknown 2'],
])('%s: without scenes, %s is %s', async (env, name, expected) => {
  const [, id, plant] = PLANTS[env].own.find(([each]) => each === name);
  const job = await jobOf(env, id);
  const [replies, , , maxSteps] = plant(await recordMoves(job));
  const { cause, step } = await diagnose(withoutScenes(await playReplies(job, replies, maxSteps)));
  expect(`${cause} ${step}`).toBe(expected);
});

test.each([
  ['db', 'The answer was ["1"], but ["14", "a b"] was expected.', '“14, a b”'],
  ['db', 'The answer was "1", but "14" and "a b" were expected.', '“14, a b”'],
  ['os', 'The answer "1" is not "14".', '“14”'],
  ['os', 'The answer was "1", and the right one is "14".', '“14”'],
])('%s reads the right answer from the reason %s', async (env, reason, right) => {
  const calls = [{ tool: env === 'db' ? 'commit_final_answer' : 'answer_action', args: { answer: '1' } }];
  const step = {
    prompt: { conversation: 'main', keep: 0, add: [] },
    reply: { text: '' },
    action: { text: '', calls },
    turn: {},
  };
  const result = { pack: env, env, task: 't', status: 'completed', score: 0, reason };
  expect((await diagnose({ result, log: { steps: [step] } })).text).toContain(
    `The right answer is ${right}.`,
  );
});

test('the status of an agent that gave up is not told as a limit that it reached', async () => {
  const { result } = await playPlain(await jobOf('kg', 'capital-1'), noop);
  expect(result).toMatchObject({
    status: 'task-limit',
    reason: 'The agent gave up. The right answer is Madrid.',
  });
  expect(describeStatus(result)).toContain('giving up');
});

const INFIGHT = "{'pick_fish': 'flame', 'action': 'active', 'target_position': 0}";
test.each([
  [
    'kg',
    'completed',
    [
      'Action: get_neighbors(A, b.c)',
      'Observation: variable #0, which are instances of c',
      'Final Answer: #0',
    ],
    'wrong-approach 1',
  ],
  [
    'kg',
    'task-limit',
    Array(2).fill(['Action: count(A)', 'count(A) cannot be executed.']).flat(),
    'bad-call 1',
  ],
  [
    'cards',
    'completed',
    ["{'guess_type': 'eel', 'target_position': 0}", 'Act.', INFIGHT, 'Act.', INFIGHT, 'Act.', INFIGHT],
    'wrong-approach 2',
  ],
  ['cards', 'invalid-format', [INFIGHT, 'Act.', 'I attack.'], 'format 2'],
  [
    'puzzles',
    'task-limit',
    ['a', 'b', 'c'].flatMap((word) => [`Was the man at the ${word} sea that night?`, 'No.']),
    'loop 2',
  ],
  ['browse', 'completed', ['Answer: B.\nAction: CLICK'], 'wrong-approach 1'],
  ['browse', 'invalid-action', ['I would click it.'], 'format 1'],
])(
  'a conversation of %s that upstream logged as %s is diagnosed (%#)',
  async (env, status, texts, expected) => {
    const messages = ['The task.', ...texts].map((content, at) => ({
      role: at % 2 ? 'assistant' : 'user',
      content,
    }));
    const result = { pack: env, env, task: 't', status, score: 0, protocol: 'text', imported: {} };
    const [episode] = await withSteps([{ result, log: { steps: [], messages } }]);
    const { cause, step } = await diagnose(episode);
    expect(`${cause} ${step}`).toBe(expected);
  },
);

test.each([
  ['db-bare-prompt', 'format 1'],
  ['db-failure', 'made-up 2'],
  ['household-failure', 'loop 2'],
  ['kg-failure', 'wrong-approach 4'],
  ['puzzles-failure', 'loop 2'],
])('the recording %s of a real model is %s', async (name, expected) => {
  const { episode } = JSON.parse(readFileSync(`fixtures/recordings/${name}.json`, 'utf8'));
  const { cause, step } = await diagnose(episode);
  expect(`${cause} ${step}`).toBe(expected);
});
