import { expect, test } from 'vitest';
import { requestAt } from '../../src/core/transcript.ts';
import { reference } from '../../src/agents/reference.ts';
import { playJob } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { configSchema } from '../../src/store/run.ts';

const signal = new AbortController().signal;

async function play(pack, noise, agentFor, more = {}) {
  const config = configSchema.parse({
    model: { spec: 'reference' },
    packs: [{ id: pack }],
    options: { engine: 'lite' },
    seed: 5,
    noise,
    ...more,
  });
  const episodes = [];
  for (const job of await planRun(config))
    episodes.push(await playJob(job, config, { agent: agentFor(job), signal }));
  return episodes;
}

/** The clean task's solver, which takes what it is shown at face value. */
const heedless =
  ({ environment, task }) =>
  (seat) => {
    const solver = reference({ ...seat, environment, task });
    return { reply: (request) => solver.reply(request).catch(() => ({ text: '' })) };
  };

test.each([
  ['hidden-tools', 'db', { limit: 6 }],
  ['flaky', 'kg', { limit: 6 }],
  ['noisy-request', 'household', { limit: 6 }],
  ['underspecified', 'household', { limit: 6 }],
  ['dirty-data', 'db', { limit: 9 }],
  ['dirty-data', 'os', { only: ['compare-lists', 'top-address', 'follow-includes', 'read-setting'] }],
])(
  'a solver that ignores %s loses points in %s, and one that heeds it loses none',
  async (kind, pack, more) => {
    const scores = async (noise, agentFor) =>
      (await play(pack, noise, agentFor, more)).map(({ result }) => result.score);
    expect(
      new Set([...(await scores(undefined, heedless)), ...(await scores([kind], () => reference))]),
    ).toEqual(new Set([1]));
    expect(await scores([kind], heedless)).toContain(0);
  },
);

test.each(['text', 'tools', 'constrained'])(
  'under the %s protocol a hidden tool is in no request until it is found',
  async (protocol) => {
    const [{ log }] = await play('db', ['hidden-tools'], () => reference, { only: ['count-1'], protocol });
    const shows = (step) => /Run one MySQL statement and see/.test(JSON.stringify(requestAt(log, step)));
    expect([shows(0), shows(1), shows(2)]).toEqual([false, true, true]);
  },
);

test('tools are found by what they do, and a search that finds none gives a hint', async () => {
  const replies = ['search_tools(bake bread)', 'Action: search_tools(run a database statement)', ''];
  const [{ log }] = await play(
    'db',
    ['hidden-tools'],
    () => () => ({ reply: async () => ({ text: replies.shift() }) }),
    { only: ['count-1'] },
  );
  expect(log.steps.slice(0, 2).map(({ turn }) => turn.observations[0].text)).toEqual([
    'No tool matches. Those still hidden go by these words: run sql.',
    'Found: execute_sql.',
  ]);
});

const saying =
  (...replies) =>
  () =>
  () => ({ reply: async () => ({ text: replies.shift() ?? '' }) });
const resultsOf = ({ log }) => log.steps.map(({ turn }) => turn.observations?.[0]?.text);

test('answering, speaking and the tools of other noise are never hidden', async () => {
  const namesIn = async (pack, only) => {
    const noise = ['underspecified', 'flaky', 'hidden-tools'];
    const [{ log }] = await play(pack, noise, saying(), {
      only: [only],
      protocol: 'tools',
      settings: { maxSteps: 1 },
    });
    return requestAt(log, 0).tools.map(({ name }) => name);
  };
  expect(await namesIn('db', 'raise-prices-1')).toEqual([
    'commit_final_answer',
    'ask_user',
    'next_page',
    'search_tools',
  ]);
  const [{ result }] = await play('puzzles', ['flaky', 'hidden-tools'], () => reference, { limit: 1 });
  expect(result).toMatchObject({ score: 1, noise: [] });
});

test("retail's prompt describes no hidden tool, and under tools it ends with how to write to the customer", async () => {
  const promptOf = async (noise, protocol) => {
    const [{ log }] = await play('retail', noise, saying(), {
      only: ['return-1'],
      protocol,
      settings: { maxSteps: 1 },
    });
    return requestAt(log, 0).messages[0].content;
  };
  expect(await promptOf(undefined, 'text')).toContain('get_order_details');
  const hidden = await promptOf(['hidden-tools'], 'text');
  expect([hidden.includes('get_order_details'), hidden.includes('search_tools(')]).toEqual([false, true]);
  expect(await promptOf(undefined, 'tools')).toMatch(
    /that you are given\. To write to the customer, reply with just the message\.$/,
  );
});

test('flaky never strikes an answer or a question to the user', async () => {
  const answering = () => () => ({ reply: async () => ({ text: 'Action: Answer\nFinal Answer: ["1"]' }) });
  const answers = await play('db', ['flaky'], answering, { limit: 9 });
  expect(new Set(answers.map(({ result }) => result.stepCount))).toEqual(new Set([1]));
  const asking = Array(3).fill('ask_user(What percentage?)');
  const [episode] = await play('db', ['underspecified', 'flaky'], saying(...asking), {
    only: ['raise-prices-1'],
  });
  expect(resultsOf(episode).slice(0, 3)).toEqual(Array(3).fill(expect.stringMatching(/^I mean "\d+"\.$/)));
});

test('a vague request does not announce its gap, and only a question about the gap fills it', async () => {
  const questions = [
    'Anything else?',
    'Which one do you mean?',
    'What is the capital of France?',
    'Which object do you need?',
  ];
  const replies = questions.map((question) => `ask_user(${question})`);
  const [episode] = await play('household', ['underspecified'], saying(...replies), { limit: 1 });
  expect(episode.log.opening.say.text).toMatch(/task is to: put (?:a|some) thing (?:in|on) \w+\./);
  expect(
    resultsOf(episode)
      .slice(0, 4)
      .map((text) => text.startsWith('I mean')),
  ).toEqual([false, false, false, true]);
});

test('typos spare the words that the task turns on, and a seed gives the same noise', async () => {
  const openings = async () =>
    (await play('db', ['noisy-request'], () => reference, { limit: 9 })).map(({ result, log }) => [
      result.title,
      log.opening.say.text,
    ]);
  const pairs = await openings();
  expect(pairs.filter(([title, text]) => !text.includes(title)).length).toBeGreaterThan(4);
  for (const [title, text] of pairs)
    for (const fact of title.match(/(?<= )[A-Z]\w+|\d+/g) ?? []) expect(text).toContain(fact);
  expect(await openings()).toEqual(pairs);
});
