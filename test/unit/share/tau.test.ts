import { describe, expect, test } from 'vitest';
import { readPackFile } from '../../../src/packs/import.ts';
import { readRuns } from '../../../src/share/read-runs.ts';

// The entries have the form that τ-bench's run.py writes.

const POLICY = { role: 'system', content: '# Airline Agent Policy' };
const [user, assistant] = ['user', 'assistant'].map((role) => (content) => ({ role, content }));
const entry = (fields) => ({
  task_id: 3,
  reward: 1,
  info: { task: { instruction: 'You are Ann.' }, reward_info: { reward: 1 } },
  traj: [POLICY, user('Hello.'), assistant('Goodbye.'), user('###STOP###')],
  trial: 0,
  ...fields,
});

const offer = (name, content, incidental = false) => ({
  name,
  incidental,
  read: async () => ({
    name,
    text: typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  }),
});
const read = (...offered) =>
  readRuns(offered, () => Promise.reject(new Error('No official file is needed.')));

describe("τ-bench's results", () => {
  test('keep their rewards, and a failure of the client is unscored', async () => {
    const name = 'results/tool-calling-gpt-4.1-0.0_range_0--1_user-gpt-4o-llm_0102030405.json';
    const [{ run, episodes, warnings }] = await read(
      offer(name, [
        entry(),
        entry(),
        entry({ trial: 1, reward: 0, info: { reward_info: null } }),
        entry({ trial: 2, reward: 0, info: { error: 'Rate limit', traceback: '' }, traj: [] }),
      ]),
    );
    expect(run.config).toMatchObject({ model: { spec: 'gpt-4.1' }, trials: 3, imported: 'τ-bench' });
    expect(episodes.map(({ result }) => [result.pack, result.task, result.status, result.score])).toEqual([
      ['tau/airline', '3', 'completed', 1],
      ['tau/airline', '3', 'task-limit', 0],
      ['tau/airline', '3', 'error', null],
    ]);
    expect(episodes[0].log.steps).toMatchObject([
      {
        action: { calls: [{ tool: 'respond', args: { message: 'Goodbye.' } }] },
        turn: { say: { text: '###STOP###' } },
      },
    ]);
    expect(warnings.join(' ')).toMatch(/since corrected.* 1 repeat .* failed in 1 episode/);
  });

  test('of the first retail tasks are kept apart from tau2/retail, and calls in text are read', async () => {
    const traj = [
      { role: 'system', content: '# Retail agent policy\n#Available tools\n[]' },
      user('Hello.'),
      assistant('Thought:\nAdd.\nAction:\n{"name": "calculate", "arguments": {"expression": "1+1"}}'),
      user('API output: 2.0'),
      assistant('Action:\n{"name": "respond", "arguments": {"content": "Two."}}'),
    ];
    const [{ run, episodes }] = await read(offer('mine.json', [entry({ traj })]));
    expect(run.config.model.spec).toBe('unnamed model');
    expect(episodes[0].result).toMatchObject({ pack: 'tau/retail', protocol: 'text' });
    expect(episodes[0].log.steps).toMatchObject([
      { action: { calls: [{ tool: 'calculate' }] }, turn: { observations: [{ text: '2.0' }] } },
      { action: { calls: [{ tool: 'respond', args: { message: 'Two.' } }] } },
    ]);
  });

  test("are found among a folder's other JSON", async () => {
    const unreadable = {
      name: 'a/huge.json',
      incidental: true,
      read: () => Promise.reject(new Error('Too large.')),
    };
    const runs = await read(
      unreadable,
      offer('a/users.json', {}, true),
      offer('a/m-airline.json', [entry()], true),
    );
    expect(runs.map(({ run }) => run.config.model.spec)).toEqual(['m']);
  });

  test('are not taken for tasks', async () => {
    const bytes = new TextEncoder().encode(JSON.stringify([entry()]));
    await expect(readPackFile('r.json', bytes)).rejects.toThrow('Import it under Runs.');
  });

  test.each([
    [
      JSON.stringify([entry(), entry()]).slice(0, -40),
      /r\.json, line 1: this is not valid JSON, or it is cut off/,
    ],
    [[entry(), entry({ reward: 'high' })], /r\.json, line \d+.*reward/],
    [[entry({ trial: 1e6 })], /trial/],
    [
      [entry({ traj: [user('Hello.')] })],
      /no conversation that starts with τ-bench's airline or retail policy/,
    ],
    [[entry(), entry({ traj: [{ role: 'system', content: '# Retail agent policy' }] })], /mixes/],
  ])('are refused with the cause if they are damaged: %#', async (content, cause) => {
    await expect(read(offer('r.json', content))).rejects.toThrow(cause);
  });
});
