import { describe, expect, test } from 'vitest';
import { DESIGNS } from '../../../src/agents/choice.ts';
import { loadDesign } from '../../../src/agents/load-design.ts';
import { reference } from '../../../src/agents/reference.ts';
import { scripted } from '../../../src/agents/script.ts';
import { ModelError } from '../../../src/core/errors.ts';
import { actedCall, expandCalls, innerCallsOf } from '../../../src/core/inner-calls.ts';
import { repeats } from '../../../src/core/metrics.ts';
import { ContextLimitError } from '../../../src/core/model.ts';
import { PROTOCOL_NAMES } from '../../../src/core/settings.ts';
import { environment } from '../../../src/envs/db/environment.ts';
import { findConfounders } from '../../../src/report/identity.ts';
import { describeRepeats } from '../../../src/report/describe.ts';
import { diagnose } from '../../../src/report/diagnose.ts';
import { pairable } from '../../../src/report/versions.ts';
import { exportAs } from '../../../src/share/export/index.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { forkAt } from '../../../src/run/fork.ts';
import { episodeLine, headerLine, readRunFile } from '../../../src/store/run-file.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { playDb } from '../../support/db.ts';
import { calling, replying } from '../../support/play.ts';

const tasks = await environment.loadPack('db', { seed: 0 });
const task = tasks.find(({ check, level }) => check.kind === 'answer' && level === 1);
const sql = (query) => `I look.\nAction: Operation\n\`\`\`sql\n${query}\n\`\`\``;
const answer = (values) => `Done.\nAction: Answer\nFinal Answer: ${JSON.stringify(values)}`;
const [RIGHT, WRONG] = [answer(task.check.answers), answer(['nonsense'])];

async function play(design, agent, plan = {}) {
  const loaded = typeof design === 'string' ? await loadDesign(design) : design && { default: design };
  return playDb(plan.task ?? task, agent, { design: loaded, ...plan });
}
const textOf = ({ messages }) => messages.map(({ content }) => content).join('\n');
const labelsOf = ({ log }) => log.steps.map(({ inner }) => inner.map(({ label }) => label));
const sent = ({ requests }) =>
  requests.map((request) => ({ ...request, signal: undefined, hasEnough: Boolean(request.hasEnough) }));

/** Keeps the requests that an agent gets. */
function watching(agent) {
  const requests = [];
  const watched = (seat) => {
    const model = agent(seat);
    return { reply: (request) => (requests.push(request), model.reply(request)) };
  };
  return Object.assign(watched, { requests });
}

describe('what sets each design apart', () => {
  test.each(PROTOCOL_NAMES)(
    'react, run as a design, sends what the plain loop sends under %s',
    async (protocol) => {
      const [plain, designed] = [watching(reference), watching(reference)];
      const hard = { protocol, task: tasks.at(-1) };
      await play(undefined, plain, hard);
      expect((await play('react', designed, hard)).result.score).toBe(1);
      expect(plain.requests.length).toBeGreaterThan(4);
      expect(sent(designed)).toEqual(sent(plain));
    },
  );

  test.each(PROTOCOL_NAMES)('act neither asks for a thought nor shows one under %s', async (protocol) => {
    const [plain, acting] = [watching(reference), watching(reference)];
    await play(undefined, plain, { protocol });
    expect((await play('act', acting, { protocol })).result.score).toBe(1);
    const { thought } = environment.rules(task).briefs.main.example.steps[0];
    const asks = ({ requests }) => JSON.stringify([requests[0].messages, requests[0].schema]);
    expect(asks(plain)).toContain(thought);
    expect(asks(acting)).not.toContain(thought);
    expect(asks(acting)).not.toMatch(/thought|what you plan/);
  });

  test('plan writes a plan, shows it at each step, and revises it after six', async () => {
    const agent = replying(
      '1. Look at the zebras.\nAction: graze',
      ...Array(6).fill(sql('SELECT 1')),
      '1. Answer now.',
      RIGHT,
    );
    const episode = await play('plan', agent, { settings: { maxSteps: 10 } });
    expect(episode.result).toMatchObject({ score: 1, stepCount: 7, modelCalls: 9 });
    expect(labelsOf(episode).map(([first]) => first)).toEqual(['plan', ...Array(5), 'plan']);
    for (const request of agent.requests.slice(1, 8)) expect(textOf(request).split('zebras')).toHaveLength(2);
    expect(textOf(agent.requests[1])).not.toContain('graze');
    expect(agent.requests[8].messages.at(-1).content).toContain('1. Answer now.');
  });

  test('reflect draws a lesson only from a failed trial, and sees it at each step', async () => {
    expect((await play('reflect', replying(WRONG))).result).toMatchObject({ modelCalls: 1, score: 0 });
    const agent = replying('Query before you answer.', sql('SELECT 1'), RIGHT);
    const lastFailure = [{ role: 'assistant', content: WRONG }];
    const { result } = await play('reflect', agent, { lastFailure, trial: 1 });
    expect(result).toMatchObject({ score: 1, informed: true });
    expect(agent.requests.map((request) => textOf(request).includes('nonsense'))).toEqual([
      true,
      false,
      false,
    ]);
    for (const request of agent.requests.slice(1))
      expect(textOf(request)).toContain('Query before you answer.');
  });

  test('trials that looked back are kept out of pass@k, and the report says so', () => {
    const trial = (trial, score, more = {}) => ({
      pack: 'p',
      env: 'db',
      task: 't',
      status: 'completed',
      trial,
      score,
      ...more,
    });
    expect(repeats([trial(0, 0), trial(1, 1)]).at(-1)).toEqual({ k: 2, any: 1, all: 0 });
    const [report] = reportPacks([trial(0, 0), trial(1, 1, { informed: true })]);
    expect(report.repeats).toEqual([]);
    expect(report.differences.join()).toContain(
      'no pass@k. First trials score 0.0%, and last trials 100.0%.',
    );
  });

  test('notes carries a fact past the cut that drops it, and costs nothing before', async () => {
    const filler = sql(`SELECT '${'word '.repeat(250)}'`);
    const model = () =>
      watching(({ log }) => ({
        async reply(request) {
          const text = textOf(request);
          if (text.includes('Write the notes')) return { text: /code \d+/.exec(text)?.[0] ?? 'Nothing.' };
          return { text: log.steps.length === 0 ? sql("SELECT CONCAT('code ', 40 + 2)") : filler };
        },
      }));
    const [plain, noting] = [model(), model()];
    const long = { settings: { maxSteps: 16 } };
    await play(undefined, plain, long);
    const episode = await play('notes', noting, long);
    expect(textOf(plain.requests[1])).toContain('code 42');
    expect(textOf(plain.requests.at(-1))).not.toContain('code 42');
    expect(textOf(noting.requests.at(-1))).toContain('code 42');
    const noted = labelsOf(episode).flatMap((labels, index) => (labels.includes('notes') ? index : []));
    expect(noted[0]).toBe(episode.log.steps.findIndex(({ prompt }) => prompt.omitted));
    expect(noted.length).toBeLessThanOrEqual(3);
  });

  test('vote takes the action that most replies agree on, however they word it', async () => {
    const agent = replying(sql('SELECT 1'), `Sure. ${sql('SELECT 1')}`, WRONG, RIGHT, `Well. ${RIGHT}`);
    const episode = await play('vote', agent);
    expect(episode.result.score).toBe(1);
    expect(labelsOf(episode).map(({ length }) => length)).toEqual([2, 3]);
    expect(actedCall(episode.log.steps[1])).toBe(1);
    expect(agent.requests.slice(2).map(({ temperature, seed }) => [temperature, seed])).toEqual([
      [0, 0],
      [0.8, 1],
      [0.8, 2],
    ]);
    expect((await play('vote', replying('Hm.', 'Hm.', RIGHT))).result.score).toBe(1);
  });

  test('critic lets a query pass, and stops a write before the world sees it', async () => {
    const agent = replying(
      sql('SHOW TABLES'),
      sql('DROP TABLE t'),
      'REJECT. It deletes.',
      sql('SELECT 2'),
      RIGHT,
      'APPROVE',
    );
    const episode = await play('critic', agent);
    expect(labelsOf(episode)).toEqual([
      [undefined],
      [undefined, 'critic', 'second try'],
      [undefined, 'critic'],
    ]);
    expect(episode.log.steps.map(({ action }) => action.calls[0].args.query)).toEqual([
      'SHOW TABLES',
      'SELECT 2',
      undefined,
    ]);
    expect(textOf(agent.requests[3])).toContain('It deletes.');
    expect(episode.result.score).toBe(1);
  });
});

describe.each(Object.keys(DESIGNS))('the log of %s', (name) => {
  const plan = {
    task: tasks.at(-1),
    lastFailure: name === 'reflect' ? [{ role: 'user', content: 'Earlier.' }] : undefined,
    settings: { history: 'short' },
  };
  /** Its replies are long, so that the history is cut. */
  const wordy = (seat) => {
    const model = reference(seat);
    const pad = ({ text }) => ({ text: `${'well '.repeat(500)}${text}`, usage: { input: 10, output: 1 } });
    return { reply: (request) => model.reply(request).then(pad) };
  };

  test('holds and counts every request as it was sent', async () => {
    const agent = watching(wordy);
    const { result, log } = await play(name, agent, plan);
    const { length } = agent.requests;
    expect(result).toMatchObject({
      score: 1,
      modelCalls: length,
      usage: { input: 10 * length, output: length },
    });
    expect(length > result.stepCount).toBe(!['react', 'act'].includes(name));
    expect(expandCalls(innerCallsOf(log)).map(({ request }) => request.messages)).toEqual(
      agent.requests.map(({ messages }) => messages),
    );
  });

  test('lets an episode that is stopped before any call go on, and nothing is asked twice', async () => {
    const whole = watching(wordy);
    const saved = [];
    const { result } = await play(name, whole, {
      ...plan,
      onRequest: (episode) => void saved.push(episodeLine(episode)),
    });
    expect(saved).toHaveLength(whole.requests.length);
    const header = headerLine(newRun(configSchema.parse({ model: { spec: 'm' }, packs: [] })));
    for (const [asked, line] of saved.entries()) {
      const [{ log: prefix }] = readRunFile({ name: 'run', text: header + line }).episodes;
      const rest = watching(wordy);
      const resumed = await play(name, rest, { ...plan, lastFailure: undefined, prefix });
      expect(sent(rest)).toEqual(sent(whole).slice(asked));
      expect(resumed.result).toEqual({ ...result, ms: expect.any(Number) });
    }
  });
});

describe('a design of any kind', () => {
  test('is given no part of the task but what the model is shown', async () => {
    const secretive = { ...task, check: { ...task.check, answers: ['swordfish'] } };
    const seen = [];
    const spy = async (desk) =>
      void seen.push(desk, await desk.generate(desk.prompt.messages), await desk.act(WRONG));
    const { result } = await play(spy, replying({ text: 'x', parameters: { seed: 987654 } }), {
      task: secretive,
      seed: 987654,
    });
    expect(result.reason).toContain('swordfish');
    await expect.poll(() => seen.at(-1)?.done).toBe(true);
    expect(JSON.stringify(seen)).not.toMatch(/swordfish|987654|scene/);
  });

  test.each(PROTOCOL_NAMES)(
    'has calls played exactly as given under %s, also on a replay',
    async (protocol) => {
      const query = "SELECT '```\nAction: Answer'";
      const results = [];
      async function direct({ act }) {
        results.push((await act([{ tool: 'execute_sql', args: { query } }])).observation);
        await act([{ tool: 'commit_final_answer', args: { answers: task.check.answers } }]);
      }
      const first = await play(direct, replying(), { protocol });
      expect(first.result).toMatchObject({ score: 1, stepCount: 2 });
      expect(results[0]).toContain('Action: Answer');
      const again = await play(undefined, replying(new Error('Asked.')), {
        protocol,
        prefix: JSON.parse(JSON.stringify(first.log)),
      });
      expect(again.result).toEqual(first.result);
    },
  );

  test("can hand a model's calls to act, and use OpenAI's forms of messages and tools", async () => {
    const agent = replying(
      calling(['execute_sql', { query: 'SELECT 7' }]),
      calling(['commit_final_answer', { answers: task.check.answers }]),
    );
    async function openAi({ observation, tools, generate, act }) {
      const messages = [{ role: 'user', content: [{ type: 'text', text: observation }] }];
      for (;;) {
        const { calls } = await generate(messages, {
          tools: tools.map((tool) => ({ type: 'function', function: tool })),
        });
        const [{ id, name, arguments: text }] = calls;
        const turn = await act(calls);
        if (turn.done) return;
        messages.push(
          {
            role: 'assistant',
            content: null,
            tool_calls: [{ id, type: 'function', function: { name, arguments: text } }],
          },
          { role: 'tool', tool_call_id: id, content: turn.results[0] },
        );
      }
    }
    expect((await play(openAi, agent)).result.score).toBe(1);
    expect(agent.requests[1].tools.map(({ name }) => name)).toEqual(['execute_sql', 'commit_final_answer']);
    expect(agent.requests[1].messages.slice(1)).toMatchObject([
      { calls: [{ id: 'c0', name: 'execute_sql' }] },
      { callId: 'c0', content: '[(7,)]' },
    ]);
  });

  test('gets the next scripted reply with each call', async () => {
    const { result } = await play('plan', scripted({ [task.id]: ['1. Answer.', RIGHT] }));
    expect(result).toMatchObject({ score: 1, stepCount: 1, modelCalls: 2 });
  });

  const user = [{ role: 'user', content: 'Hello.' }];
  test.each([
    [() => Promise.reject(new Error('Boom.')), 'Boom.'],
    [async () => undefined, 'The agent returned before the episode was over.'],
    [({ act }) => act(42), 'act: the value should be the text of a reply, or a list of { tool, args }.'],
    [
      ({ act }) => act([{ tool: 'x', parameters: {} }]),
      'act: the field "calls[0]" should not have "parameters".',
    ],
    [
      ({ generate }) => generate([{ role: 'tool', content: '', callId: 'a' }]),
      'messages[0] is a result, but',
    ],
    [
      ({ generate }) =>
        generate([{ role: 'assistant', tool_calls: [{ id: 'a', name: 'x', arguments: '' }] }]),
      'the call "a" has no result',
    ],
    [({ act }) => act([{ name: 'x' }]), 'act: the field "calls[0].tool" is missing.'],
    [({ generate }) => generate('Hello.'), 'generate: the field "messages" should be a list.'],
    [({ generate }) => generate([{ role: 'user' }]), 'generate: the field "messages[0].content" is missing.'],
    [({ generate }) => generate(user, { top_p: 1 }), 'generate: there is no option "top_p".'],
    [
      ({ generate }) => generate([{ ...user[0], images: ['http://localhost/x.png'] }]),
      'a picture should be a data: URL.',
    ],
  ])('scores 0 for its own fault: %#', async (design, reason) => {
    const { result } = await play(design, replying('x'));
    expect(result).toMatchObject({
      status: 'invalid-action',
      score: 0,
      forfeited: true,
      reason: expect.stringContaining(reason),
    });
  });

  test('is stopped at 25 calls in a step, even if it ignores the refusal', async () => {
    const agent = replying('x');
    const { result } = await play(async ({ generate }) => {
      for (;;)
        await generate(user).catch(({ message }) => (message.includes('over') ? new Promise(() => {}) : 0));
    }, agent);
    expect(agent.requests).toHaveLength(25);
    expect(result).toMatchObject({
      score: 0,
      modelCalls: 25,
      reason: 'generate was called more than 25 times in one step, the limit.',
    });
  });

  test.each([
    [new ModelError('The server is down.'), { status: 'error', score: null }],
    [new ContextLimitError(), { status: 'context-limit', score: 0 }],
  ])("cannot turn the back end's failure into a score: %s", async (failure, ending) => {
    const forgiving = ({ generate, act }) => generate(user).catch(() => act(RIGHT));
    expect((await play(forgiving, replying(failure))).result).toMatchObject(ending);
  });

  test('keeps its plan in a fork with an edited reply, and is not said to have written that reply', async () => {
    const episode = await play('plan', replying('1. Zebras.', WRONG));
    const run = newRun(configSchema.parse({ model: { spec: 'm' }, agent: { name: 'plan' }, packs: [] }));
    const fork = forkAt(run, episode, 0, { reply: { text: sql('SELECT 1') } });
    const agent = replying(RIGHT);
    const forked = await play('plan', agent, { prefix: fork.episode.log, edited: fork.run.config.fork });
    expect(forked.result.score).toBe(1);
    expect(labelsOf(forked)).toEqual([['plan'], [undefined]]);
    expect(agent.requests.map((request) => /SELECT 1[^]*Zebras/.test(textOf(request)))).toEqual([true]);
  });
});

describe('what is said of a design', () => {
  const runOf = (more) =>
    newRun(configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'test' }], ...more }));
  async function own({ observation, generate, act }) {
    const messages = [{ role: 'user', content: `My own words. ${observation}` }];
    for (;;) {
      await generate([{ role: 'user', content: 'An aside.' }], { label: 'aside' });
      const { text } = await generate(messages);
      const turn = await act(text);
      if (turn.done) return;
      messages.push({ role: 'assistant', content: text }, { role: 'user', content: turn.observation });
    }
  }

  test('exports hold what the model was sent, and not the prompt that was only on offer', async () => {
    const agent = replying('Aside one.', sql('SELECT 1'), 'Aside two.', RIGHT);
    const episode = await play(own, agent);
    const exported = async (format) => (await exportAs(format, runOf({}), [episode])).files[0].parts.join('');
    const conversation = [
      ...agent.requests[3].messages.map(({ role, content }) => ({ role, content })),
      { role: 'assistant', content: RIGHT },
    ];
    expect(JSON.parse(await exported('chat'))).toEqual({ messages: conversation });
    expect(JSON.parse(episodeLine(episode)).messages).toEqual(conversation);
    const events = JSON.parse(await exported('inspect')).samples[0].events.filter(
      ({ event }) => event === 'model',
    );
    expect(events.map(({ input }) => input.map(({ content }) => content))).toEqual(
      agent.requests.map(({ messages }) => messages.map(({ content }) => content)),
    );
    expect(await exported('html')).toContain('Aside two.');
    expect(await exported('html')).not.toContain('worked example');
  });

  test('an agent that offers no tools under function calling is told that, and its model is not blamed', async () => {
    const episode = await play(own, replying('I would if I could.'), {
      protocol: 'tools',
      settings: { maxSteps: 1 },
    });
    expect((await diagnose(episode)).text).toContain("the agent's code offered the model no tools");
  });

  test('a comparison of designs does not call the design a side effect, and names trials that looked back', () => {
    const [plain, planning] = [runOf({}), runOf({ agent: { name: 'plan' } })];
    expect(findConfounders([plain, planning])).toEqual([]);
    expect(findConfounders([runOf({ model: { spec: 'openai:other' } }), planning])).toEqual(['agent design']);
    const result = { pack: 'p', task: 't', trial: 1, score: 1, status: 'completed', taskHash: 'a' };
    expect(
      pairable([
        [{ run: plain, result }],
        [{ run: planning, result: { ...result, informed: true } }],
      ]).notes.join(),
    ).toContain('In 1 trial, an agent had been told');
  });

  test('pass@k says when it rests on only some of the tasks', () => {
    const results = [
      ['a', 0],
      ['b', 0],
      ['b', 1],
    ].map(([task, trial]) => ({ pack: 'p', task, trial, status: 'completed', score: 1 }));
    expect(repeats(results).map(describeRepeats)).toEqual([
      'pass@1 100.0%, pass^1 100.0%',
      'pass@2 100.0%, pass^2 100.0% (on the 1 task with 2 trials or more)',
    ]);
  });
});
