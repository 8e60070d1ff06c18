import { expect, test } from 'vitest';
import { CAUSES } from '../../../src/envs/kit/diagnosis.ts';
import { chanceNote, cureFor, describeOffer, offersFor } from '../../../src/report/cures.ts';
import { describeTries, nextHelp } from '../../../src/run/cure/hand.ts';
import { canAskAgain, describeCured } from '../../../src/run/cure/test-run.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';

const configOf = (more) =>
  configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'db' }], ...more });

function cureOf(cause, { result, fault, reply = {}, steps = 3, ...config } = {}) {
  const step = { reply, action: { unread: fault && { fault } } };
  const episode = {
    result: { protocol: 'text', status: 'task-limit', ...result },
    log: { steps: Array(steps).fill(step) },
  };
  return cureFor({ cause, step: 1 }, episode, configOf(config));
}

const loopLine = cureOf('loop').change.settings.prompt;

test.each([
  ['format', { fault: 'format' }, { protocol: 'lenient' }],
  ['format', { result: { protocol: 'tools' } }, { protocol: 'lenient' }],
  ['format', { result: { protocol: 'lenient' } }, { protocol: 'constrained' }],
  ['format', { result: { protocol: 'constrained' } }, { settings: { prompt: expect.any(String) } }],
  ['format', { fault: 'cut', reply: { usage: { output: 512 } } }, { settings: { maxTokens: 2048 } }],
  ['format', { fault: 'cut-thinking', settings: { maxTokens: 3000 } }, { settings: { maxTokens: 6000 } }],
  [
    'format',
    { fault: 'cut-thinking', settings: { thinkingBudget: 100 } },
    { settings: { thinkingBudget: 200 } },
  ],
  ['format', { fault: 'filtered' }, undefined],
  ['bad-call', { reply: { cut: true } }, { settings: { maxTokens: 4096 } }],
  ['loop', { settings: { prompt: 'Be brief.' } }, { settings: { prompt: `Be brief.\n${loopLine}` } }],
  ['loop', { settings: { prompt: loopLine } }, { agent: { name: 'plan' } }],
  ['loop', { settings: { prompt: loopLine }, agent: { name: 'vote' } }, undefined],
  ['side-effect', {}, { agent: { name: 'critic' } }],
  ['side-effect', { agent: { name: 'critic' } }, { settings: { prompt: expect.any(String) } }],
  ['gave-up', { result: { forfeited: true } }, undefined],
  ['out-of-steps', { steps: 15 }, { settings: { maxSteps: 30 } }],
  ['out-of-steps', { result: { status: 'context-limit' } }, { settings: { history: 'short' } }],
  ['out-of-steps', { result: { status: 'context-limit' }, steps: 0 }, undefined],
  ['out-of-steps', { result: { status: 'context-limit' }, settings: { history: 'short' } }, undefined],
  ['lost-task', {}, { settings: { history: 'keep-task' } }],
  ['lost-task', { settings: { history: 'keep-task' } }, undefined],
])('%s with %j is offered %j', (cause, given, change) => {
  expect(cureOf(cause, given)?.change).toEqual(change);
});

test('every cause has a cure, but for a defective task and an unknown cause', () => {
  expect(CAUSES.filter((cause) => !cureOf(cause))).toEqual(['defective-task', 'unknown']);
});

test('failures that need the same kind of cure get one offer, which is large enough for all', () => {
  const cases = [
    { result: { status: 'context-limit' } },
    { steps: 8 },
    { steps: 15 },
    { steps: 0, result: { status: 'context-limit' } },
  ];
  const failures = cases.map((given) => ({ cure: cureOf('out-of-steps', given) }));
  expect(offersFor(failures).map((offer) => describeOffer(offer, failures.length))).toEqual([
    'What to try for 2 of them: Allow 30 steps.',
    expect.stringMatching(/^What to try for 1 of them: Use the history policy short/),
  ]);
});

test('chance is named only where replies are drawn at random', () => {
  expect(chanceNote(configOf({ settings: { temperature: 0 } }))).toBeUndefined();
  expect(chanceNote(configOf({ settings: { temperature: 0.7 } }))).toMatch(
    /^At temperature 0.7, .* by chance/,
  );
  expect(chanceNote(configOf({ agent: { name: 'vote' } }))).toMatch(/by chance/);
});

test('a person, another program, a fork and a run from elsewhere cannot be asked again', () => {
  const others = [
    { model: { spec: 'person' } },
    { model: { spec: 'program:mine' } },
    { imported: 'AgentBench' },
    { fork: { run: 'a', trial: 0, step: 0 } },
  ].map((more) => newRun(configOf(more)));
  const own = newRun(configOf());
  expect([own, ...others, { ...own, origin: { via: 'file' } }].filter(canAskAgain)).toEqual([own]);
});

test.each([
  [[], 'No result yet, of 3.'],
  [[1, null, 0], 'Cured 1 of 2 so far, with 1 not yet scored.'],
  [[1, 0.5, 1], 'Cured 2 of 3.'],
])('the scores %j of a test read: %s', (scores, words) => {
  expect(
    describeCured(
      scores.map((score) => ({ score, status: score === null ? 'error' : 'completed' })),
      3,
    ),
  ).toBe(words);
});

test.each([
  [[], 1, undefined],
  [[null], 1, undefined],
  [[0, null], 2, 'It still fails after the reference has played 1 of its 4 steps.'],
  [[1], undefined, 'It passes once the reference has played 1 step of its 4.'],
  [[0.5, 1], undefined, 'It passes once the reference has played 2 steps of its 4. With less help it fails.'],
  [[0, 0, 1], undefined, 'It passes only if the reference does all but the last of its 4 steps.'],
  [[0, 0, 0], undefined, expect.stringContaining('not even then')],
])('after tries that scored %j, the next help is %s', (scores, next, words) => {
  const tries = scores.map((score, index) => ({ given: index + 1, of: 4, result: { score } }));
  expect([nextHelp(tries), describeTries(tries)]).toEqual([next, words]);
});
