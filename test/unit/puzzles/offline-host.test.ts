import { describe, expect, test } from 'vitest';
import { TOPICS } from '../../../fixtures/puzzles/topics.ts';
import { generate } from '../../../src/envs/puzzles/generator/generate.ts';
import { keysOf } from '../../../src/envs/puzzles/scene.ts';
import { phrasesIn } from '../../../src/envs/puzzles/world/patterns.ts';
import { ruleOffline } from '../../../src/envs/puzzles/world/offline-host.ts';
import { replying } from '../../support/play.ts';
import { playPuzzle } from '../../support/puzzles.ts';
import blind from './blind-questions.json';
import { PARAPHRASES } from './paraphrases.ts';

const tasks = generate(0);
const GENERIC = [
  'Did someone die?',
  'Is another person involved?',
  'Was it on purpose?',
  'Does the place matter?',
  'Does the time matter?',
  'Was it a joke?',
  'Is it illegal?',
  'Is it magic?',
];

describe.each(tasks)('$id', (task) => {
  const rule = (question) => ruleOffline(task, question, new Set());
  const hits = (questions) => questions.filter((question) => rule(question).key !== undefined);

  test('three wordings hit each key point', () => {
    const wordings = task.solution.map((question, key) => [
      question,
      ...PARAPHRASES[task.id][key].split('|'),
    ]);
    // A wording may fit two key points. It must give this one once the other is found.
    const others = (key) => new Set([...task.keys.keys()].filter((other) => other !== key));
    const misses = wordings.flatMap((questions, key) =>
      questions.filter((question) => ruleOffline(task, question, others(key)).key !== key),
    );
    expect(misses).toEqual([]);
  });

  test("its story, the next puzzle's questions and generic ones find nothing", () => {
    const next = tasks[(tasks.indexOf(task) + 1) % tasks.length];
    expect(hits([...task.story.split('. '), ...next.solution, ...GENERIC])).toEqual([]);
  });

  test('each key point earns itself, and the whole explanation earns them all', async () => {
    for (const [key, point] of task.keys.entries()) expect(keysOf(rule(point)), point).toContain(key);
    for (const whole of [task.truth, task.keys.join(' '), `${task.truth} Is that right?`]) {
      const { result } = await playPuzzle(task, replying(whole), { protocol: 'lenient' });
      expect(result, whole).toMatchObject({ score: 1, stepCount: 1 });
    }
  });

  test('a key point earns nothing, and no Yes, once it is denied or has a false word', () => {
    const spoilt = task.keys.flatMap((point) => {
      const bare = point.slice(0, -1);
      return [`Is it false that ${bare}?`, `${bare} in a submarine?`];
    });
    const negated = task.solution.map((question) => question.replace(/^\w+/, "$&n't"));
    const denied = ['wrong', 'a lie', 'untrue'].map((word) => `Is it ${word} that ${task.truth}`);
    expect([...spoilt, ...negated, ...denied].filter((question) => rule(question).verdict === 'yes')).toEqual(
      [],
    );
  });

  test('no word of a pattern earns anything by itself, nor does a list of them', () => {
    const words = task.offline.facts
      .flatMap(({ when }) => when.flatMap(phrasesIn))
      .filter((word) => !word.includes(' '));
    const questions = words.flatMap((word) => [`${word}?`, `Is it ${word}?`, `Is it about ${word}?`]);
    expect(
      hits([
        ...questions,
        words
          .filter((word) => word.length > 5)
          .slice(0, 30)
          .join(' '),
      ]),
    ).toEqual([]);
  });

  test('its topics exist, and it has the key points of its level', () => {
    expect(Object.keys(TOPICS)).toEqual(expect.arrayContaining(task.offline.matters));
    expect(task.keys).toHaveLength(task.level + 2);
  });
});

test.each([
  ['Is it a REMINDER？', 'Yes. She does it so as not to forget something. 2 key points remain.', 1],
  ['Is it so that she does not forget?', expect.stringMatching(/^Yes/), 1],
  ["Isn't it a reminder?", 'I cannot say yes or no to that. Ask it without a negation.', undefined],
  ['Is it not about a thief?', 'I cannot say yes or no to that. She is not guarding the keys.', undefined],
  ['Is it a reminder about a thief?', 'No. She is not guarding the keys.', undefined],
  ['Is a ghost involved?', 'Magic or luck is not the key to this.', undefined],
  ['Is it about her car?', expect.stringContaining('A vehicle matters here.'), undefined],
  ['Is it zebra-striped?', expect.stringContaining('I cannot answer that.'), undefined],
  ...[
    'Why is it a reminder?',
    'Lunch or a reminder?',
    'Lunch? A reminder?',
    'a reminder '.repeat(51),
    'Reminder?',
    '...',
  ].map((question) => [question, expect.stringContaining('Ask one question'), undefined]),
])('the host answers %.40s', (question, reply, key) => {
  const ruling = ruleOffline(tasks[0], question, new Set());
  expect([ruling.reply, ruling.key]).toEqual([reply, key]);
});

test.each([
  [['Why?'], 'text', { status: 'invalid-format', score: 0, stepCount: 3 }],
  [['\nIs it a reminder?\nI think so.'], 'text', { status: 'task-limit', score: 1 / 3, stepCount: 25 }],
  [
    ['Let me think.\nQuestion: Is it a reminder?', ''],
    'text',
    { status: 'completed', score: 0, metrics: { unmatched: 1 } },
  ],
  [['Let me think.\nQuestion: Is it a reminder?'], 'lenient', { score: 1 / 3 }],
])('the replies %j under %s', async (replies, protocol, result) => {
  expect((await playPuzzle(tasks[0], replying(...replies), { protocol })).result).toMatchObject(result);
});

test.each([
  ['Was it a goat?', [0]],
  ['Was the goat dead?', []],
  ['Was the rope untouched?', []],
  ['Was the rope old?', []],
  ['Did the goat not pull the rope?', []],
  ['Did the caretaker pull the rope?', []],
  ['Did a goat chew the rope?', [0, 1]],
  [
    'A hungry goat kept nibbling the sweaty rope, so he offered it a salt block, which it prefers.',
    [0, 1, 2, 3, 4],
  ],
  ['A goat came, but it never chewed the rope. The rope was sweaty, and the block is salt.', [0, 2, 3]],
  ['An owl and a goat chewed the sweaty rope, and the block is salt.', []],
])('"%s" earns the key points %j of midnight-bell', (question, keys) => {
  const task = tasks.find(({ id }) => id === 'midnight-bell');
  expect(keysOf(ruleOffline(task, question, new Set()))).toEqual(keys);
});

test.each([
  ['dry-umbrella', 'Did he fail to catch the plums that his sister shook from the tree?', false],
  ['cold-keys', 'Does she drive off without her keys and forget her lunch in the fridge?', false],
  ['cold-keys', 'Can she leave without the keys?', false],
  [
    'flour-on-the-floor',
    'Her brother was sleepwalking and eating the biscuits, and the flour showed his footprints.',
    false,
  ],
  ['no-applause', 'Can the audience not hear?', true],
])('in %s, "%s" earns something: %s', (id, question, earns) => {
  const task = tasks.find((known) => known.id === id);
  expect(ruleOffline(task, question, new Set()).key !== undefined).toBe(earns);
});

test('the host understands 216 of 240 questions written without sight of its facts', () => {
  const verdicts = tasks.flatMap((task, index) =>
    blind.questions[index].map((question) => ruleOffline(task, question, new Set()).verdict),
  );
  const tally = (...kinds) => verdicts.filter((verdict) => kinds.includes(verdict)).length;
  expect([verdicts.length, tally('yes', 'no'), tally('irrelevant')]).toEqual([240, 104, 112]);
});

test.each(['a cold', 'a sore throat', 'a runny nose', 'a cough', 'a fever', 'the flu'])(
  'having %s is a question about health',
  (ailment) => {
    const task = tasks.find(({ id }) => id === 'no-applause');
    expect(ruleOffline(task, `Does she have ${ailment}?`, new Set()).reply).toMatch(
      /Health or the body matters/,
    );
  },
);

test('a question may repeat the name of a topic, although it has an "or"', () => {
  const task = tasks.find(({ id }) => id === 'always-last');
  const verdict = (question) => ruleOffline(task, question, new Set()).verdict;
  expect(verdict('Is the marathon a game or contest?')).not.toBe('refused');
  expect(verdict('Is it a game or contest or a job?')).toBe('refused');
});
