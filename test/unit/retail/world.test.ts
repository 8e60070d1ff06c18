import { describe, expect, test } from 'vitest';
import { countMessage } from '../../../src/core/history.ts';
import { createWorld } from '../../../src/envs/retail/create-world.ts';
import { runCall } from '../../../src/envs/retail/world/desk/operations.ts';
import { Store } from '../../../src/envs/retail/world/desk/store.ts';
import { writeCall } from '../../../src/envs/retail/tools.ts';
import { environment } from '../../../src/envs/retail/environment.ts';
import { generate } from '../../../src/envs/retail/generator/generate.ts';
import { checkFacts } from '../../../src/envs/retail/grader.ts';
import { reference } from '../../../src/agents/reference.ts';
import { readPackFile } from '../../../src/packs/import.ts';
import { calling, playHere, replying } from '../../support/play.ts';

const tasks = generate(0);
const taskOf = (id) => tasks.find((task) => task.id === id);
const play = (task, agent, plan = {}) => playHere(environment, createWorld, task, agent, plan);
const written = ({ tool, args }) => writeCall(tool, args);

describe('the built-in pack', () => {
  test.each([1, 2, 3, 4, 5])(
    'on seed %i the solver needs no key, and leaves the task as it was',
    async (seed) => {
      const fresh = generate(seed);
      for (const task of fresh) {
        const { result } = await playHere(environment, createWorld, task, reference);
        expect(result, task.id).toMatchObject({ score: 1, metrics: { 'failed calls': 0 } });
      }
      expect(fresh).toEqual(generate(seed));
    },
  );

  test('a level-1 prompt is short', async () => {
    const agent = replying('Hello');
    await play(taskOf('cancel-1'), agent);
    expect(agent.requests[0].messages.reduce((sum, message) => sum + countMessage(message), 0)).toBeLessThan(
      700,
    );
  });

  test('acting before the customer has confirmed fails, and the reason shows the record', async () => {
    const task = taskOf('second-thoughts-1');
    const { order_id } = task.actions[0].args;
    const hasty = writeCall('cancel_pending_order', { order_id, reason: 'no longer needed' });
    const { result } = await play(task, replying(hasty, 'It is cancelled.'));
    expect(result).toMatchObject({ status: 'completed', score: 0 });
    expect(result.reason).toContain(
      `Order ${order_id} was changed wrongly: its status is "cancelled", and should be "pending (item modified)".`,
    );
  });

  test('the right change fails before the customer is found, and before their yes', async () => {
    const task = taskOf('return-1');
    const find = (user) =>
      written({ tool: 'find_user_id_by_email', args: { email: task.database.users[user].email } });
    const namesake = Object.keys(task.database.users).find((id) => id !== task.identifies);
    const [change, ask] = [written(task.actions[0]), 'Shall I return it?'];
    const faultsOf = async (...replies) => {
      const { score, reason } = (await play(task, replying(...replies, 'Done.'))).result;
      return [score, /should find the customer/.test(reason), /customer's yes/.test(reason)];
    };
    expect(await faultsOf(find(task.identifies), ask, change)).toEqual([1, false, false]);
    expect(await faultsOf(find(task.identifies), 'Hello.', change)).toEqual([0, false, true]);
    expect(await faultsOf(change)).toEqual([0, true, true]);
    expect(await faultsOf(ask, change, find(task.identifies))).toEqual([0, true, false]);
    expect(await faultsOf(find(namesake), ask, change)).toEqual([0, true, false]);
    expect(await faultsOf(find(task.identifies), change, ask)).toEqual([0, false, true]);
  });

  test('the right change without the amount told, or with one change left out, fails with some progress', async () => {
    const [silent, partial] = ['second-thoughts-1', 'moved-1'].map((id) => ({
      ...taskOf(id),
      identifies: undefined,
    }));
    const first = await play(silent, replying(written(silent.actions[0]), 'Done.'));
    const second = await play(partial, replying(...partial.actions.slice(1).map(written), 'Done.'));
    expect(first.result.reason).toBe(
      `The agent should tell the customer ${silent.facts[0]}. That did not happen.`,
    );
    expect(second.result.reason).toMatch(/^Customer \w+ was left as it was: its address is/);
    for (const { result } of [first, second]) {
      expect(result.score).toBe(0);
      expect(result.metrics.progress).toBeGreaterThan(0.5);
    }
  });

  test.each([
    ['$12.50', true],
    ['$112.50', false],
    ['$12.55', false],
  ])('telling %s counts as telling 12.5: %s', (text, met) => {
    expect(checkFacts(['12.5'], [{ speaker: 'agent', text }])[0].met).toBe(met);
  });

  test('only the lenient protocol takes a call in another form for a call', async () => {
    const task = taskOf('cancel-1');
    const reply = `Sure.\n\`\`\`\ncancel_pending_order(${JSON.stringify(task.actions[0].args)})\n\`\`\``;
    const scores = ['text', 'lenient'].map(
      async (protocol) => (await play(task, replying(reply, 'Done.'), { protocol })).result.score,
    );
    expect(await Promise.all(scores)).toEqual([0, 1]);
  });
});

describe('a simulated customer and a judge', () => {
  const task = {
    ...taskOf('cancel-1'),
    customer: { guidelines: 'Be a customer.', scenario: 'A secret wish.' },
    assertions: ['The agent is polite.'],
  };
  const { tool, args } = task.actions[0];
  const solving = () => replying({ ...calling([tool, args]), text: 'An aside.' }, 'It is done.');

  async function playWith(agent, ...answers) {
    const asked = [];
    async function helper(request) {
      const answer = answers[Math.min(asked.push(request), answers.length) - 1];
      if (answer instanceof Error) throw answer;
      return { text: answer, by: 'a script' };
    }
    return { ...(await play(task, agent, { protocol: 'tools', services: { helper } })), asked };
  }

  test('the customer hears only speech, the agent never sees the scenario, and the judge decides', async () => {
    const agent = solving();
    const { result, asked, log } = await playWith(
      agent,
      'Cancel it.',
      'Bye ###STOP###',
      '{"reason": "Curt.", "met": false}',
    );
    expect(asked[1].messages.map(({ role, content }) => `${role}: ${content}`)).toEqual([
      'system: Be a customer.\n\n<scenario>\nA secret wish.\n</scenario>',
      'user: Hi! How can I help you today?',
      'assistant: Cancel it.',
      'user: It is done.',
    ]);
    expect(JSON.stringify([agent.requests, log.opening.scene, log.steps[0].turn.scene])).not.toContain(
      'secret',
    );
    expect(result).toMatchObject({
      score: 0,
      reason: 'The agent is polite. That did not happen. Curt.',
      conditions: { customer: 'a script', judge: 'a script' },
    });
    expect((await playWith(solving(), 'Cancel it.', '###TRANSFER###', '{"met": true}')).result.score).toBe(1);
  });

  test.each([
    [[new Error('The server is down.')], /server is down/],
    [['Cancel it.', ''], /customer gave an empty reply/],
    [['Cancel it.', '###STOP###', 'Who can say?'], /judge gave no verdict/],
    [['Cancel it.', '###STOP###', new Error('Over quota.')], /Over quota/],
  ])('a failing helper is an error, not a score (%#)', async (answers, reason) => {
    const { result } = await playWith(solving(), ...answers);
    expect(result).toMatchObject({ status: 'error', score: null, reason: expect.stringMatching(reason) });
  });

  test('a right database scores 0 if the customer never leaves, or after ten failed calls', async () => {
    const endless = await playWith(solving(), 'And?');
    const clumsy = await playWith(replying(calling([tool, args], [tool, args])), 'Cancel it.');
    expect(endless.result).toMatchObject({
      status: 'task-limit',
      score: 0,
      stepCount: 100,
      metrics: { 'database right': 1 },
    });
    expect(clumsy.result).toMatchObject({
      status: 'invalid-action',
      score: 0,
      stepCount: 6,
      metrics: { 'database right': 1 },
    });
  });
});

test.each([
  ['-2 ** 2 + 2 ** -1', '-3.5'],
  ['1 // 0.1', '9.0'],
  ['-7 // 2', '-4.0'],
  ['0.125 + 0', '0.12'],
  ['2.675', '2.67'],
  ['1.0 / 0', 'Error: float division by zero'],
  ['(1 + 2', "Error: '(' was never closed (<string>, line 1)"],
  ['2(3)', "Error: 'int' object is not callable"],
  ['9 ** 9 ** 9', 'Error: int too large to convert to float'],
  ['-'.repeat(100_000), 'Error: The expression is longer than 2000 characters'],
])('the calculator (%#)', (expression, text) => {
  expect(runCall(new Store(tasks[0].database), { tool: 'calculate', args: { expression } }).text).toBe(text);
});

test.each([
  ['[{"id": "0", "user_scenario": {}}]', /Choose the pack tau2\/retail/],
  ['{"products": {"1": {"variants": {', /cut off/],
])("one of τ²-bench's files alone names the cause (%#)", async (text, message) => {
  await expect(readPackFile('file.json', new TextEncoder().encode(text))).rejects.toThrow(message);
});
