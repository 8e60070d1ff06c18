import { describe, expect, test } from 'vitest';
import { ContextLimitError } from '../../../src/core/model.ts';
import { answer, operation, playDb, QUESTION, upstreamTask, WRITE } from '../../support/db.ts';
import { calling, replying } from '../../support/play.ts';

const LOOK = operation('SELECT 1');
const FIX = operation(WRITE.label[0]);
const times = (count, reply) => Array(count).fill(reply);
const shown = ({ log }) =>
  log.steps
    .flatMap(({ turn }) => [...(turn.observations ?? []), turn.say ?? []].flat())
    .map(({ text }) => text);

describe("the paper's release", () => {
  const play = async (entry, replies, plan = {}) =>
    (await playDb(upstreamTask(entry), replying(...replies), plan)).result;

  test('opens with the rules, "Ok." and the task', async () => {
    const agent = replying('');
    await playDb(upstreamTask(QUESTION), agent);
    expect(agent.requests[0].messages).toMatchObject([
      { role: 'user' },
      { role: 'assistant', content: 'Ok.' },
      { role: 'user', content: 'How old is Mochi?\nThe table pets has name, age.' },
    ]);
  });

  test.each([
    ['a right answer', [answer('["2"]')], 'completed', 1, 1],
    ['no "Action: Answer"', ['So.\nFinal Answer: [2]'], 'completed', 1, 1],
    ['an empty answer', ['\nFinal Answer:'], 'completed', 0, 1],
    ['an answer on the first line', ['Final Answer: ["2"]'], 'invalid-format', 0, 1],
    ['a space after Operation', [LOOK.replace('Operation', 'Operation ')], 'invalid-format', 0, 1],
    ['Windows line ends', [LOOK.replaceAll('\n', '\r\n')], 'invalid-format', 0, 1],
    [
      'an operation with no block',
      ['Action: Operation\nSELECT 1\nFinal Answer: ["2"]'],
      'invalid-format',
      0,
      1,
    ],
    ['an operation and an answer', [`${LOOK}\nFinal Answer: ["9"]`, answer('["2"]')], 'completed', 1, 2],
    ['an answer after 15 statements', [...times(15, LOOK), answer('["2"]')], 'completed', 1, 16],
    [
      'a 16th statement that also answers',
      [...times(15, LOOK), `${LOOK}\nFinal Answer: ["2"]`],
      'completed',
      1,
      16,
    ],
    ['a 16th statement', [LOOK], 'task-limit', 0, 16],
    ['an empty answer after 15 statements', [...times(15, LOOK), '\nFinal Answer:'], 'task-limit', 0, 16],
    ['an overflow', [LOOK, new ContextLimitError()], 'context-limit', 0, 1],
  ])('a question with %s', async (_name, replies, status, score, stepCount) => {
    expect(await play(QUESTION, replies)).toMatchObject({ status, score, stepCount });
  });

  test.each([
    ['any answer', [FIX, answer('')], 'completed', 1],
    ['a format failure', [FIX, 'Done.'], 'invalid-format', 1],
    ['the round limit', [FIX, LOOK], 'task-limit', 1],
    ['an overflow', [FIX, new ContextLimitError()], 'context-limit', 1],
    ['the write as a 16th statement', [...times(15, LOOK), FIX], 'task-limit', 0],
    [
      'a comment that swallows the joined lines',
      [operation(`-- fix\n${WRITE.label[0]}`), answer('')],
      'completed',
      0,
    ],
  ])('a write with %s', async (_name, replies, status, score) => {
    expect(await play(WRITE, replies)).toMatchObject({ status, score });
  });

  test.each([
    [
      "UPDATE pets SET age = '8.0' WHERE name = 'Biscuit'",
      'where name is "Biscuit", age is "8.0" instead of "8"',
    ],
    ["INSERT INTO pets VALUES ('Biscuit', '8')", 'the row ("Biscuit", "7") should not be there'],
    ['DELETE FROM pets', 'the row ("Biscuit", "8") is missing. Besides, 1 more row is wrong.'],
    ['ALTER TABLE pets DROP COLUMN age', 'The table pets has no column age.'],
    ['DROP TABLE pets', 'There is no table pets.'],
    ['SELECT 1', 'Nothing was changed.'],
  ])('the reason after %s says: %s', async (sql, reason) => {
    expect(await play(WRITE, [operation(sql), answer('')])).toMatchObject({
      score: 0,
      reason: expect.stringContaining(reason),
    });
  });

  test('the reason tells a wrong value from a wrong form', async () => {
    const named = { ...QUESTION, label: ['Mochi'] };
    expect((await play(named, [answer('Mochi')])).reason).toContain('The values agree');
    expect((await play(named, [answer('["Biscuit"]')])).reason).toBe(
      'The answer was "Biscuit", but "Mochi" was expected.',
    );
  });

  test('a failed set-up is played all the same', async () => {
    const entry = structuredClone(QUESTION);
    entry.table.table_info.columns[1].name = 'name';
    const episode = await playDb(
      upstreamTask(entry),
      replying(operation('SELECT * FROM pets'), answer('[]')),
    );
    expect(shown(episode)).toEqual(["1146 (42S02): Table 'pets.pets' doesn't exist"]);
    expect((await playDb(upstreamTask(entry, 'fc'), replying(''))).result).toMatchObject({
      status: 'error',
      score: null,
    });
  });

  test.each([
    '**Action:** Operation\r\n```sql\r\nSELECT age FROM pets LIMIT 1\r\n```',
    'Here it is: ```SQL SELECT age FROM pets LIMIT 1```',
    '```\nselect age from pets limit 1\n```\nFinal answer: 9',
    '```sql\nSELECT age FROM pets LIMIT 1',
    'I would run `SELECT age FROM pets LIMIT 1` first.',
    'Query: SELECT `age`\nFROM pets LIMIT 1;\nThat is all.',
    '{"name": "execute_sql", "arguments": {"query": "SELECT age FROM pets LIMIT 1"}}',
  ])('lenient runs the SQL in %j', async (reply) => {
    const episode = await playDb(upstreamTask(QUESTION), replying(reply, 'The final answer is: **["2"]**'), {
      protocol: 'lenient',
    });
    expect([shown(episode), episode.result.score]).toEqual([["[('7',)]"], 1]);
  });

  test.each([
    ['Mochi', ['Mochi']],
    ['"1,200"', ['1,200']],
    ['[Mochi, Biscuit].', ['Biscuit', 'Mochi']],
    ["[('Mochi',), (7,)]", ['7', 'Mochi']],
  ])('only lenient forgives the answer %s', async (text, label) => {
    const scores = ['text', 'lenient'].map(
      async (protocol) => (await play({ ...QUESTION, label }, [answer(text)], { protocol })).score,
    );
    expect(await Promise.all(scores)).toEqual([0, 1]);
  });

  test('lenient reminds and plays on', async () => {
    expect(await play(QUESTION, ['Hmm.', 'Final Answer: ["2"]'], { protocol: 'lenient' })).toMatchObject({
      score: 1,
      faults: { format: 1 },
    });
  });
});

describe('the function-calling release', () => {
  const play = (entry, ...replies) =>
    playDb(upstreamTask(entry, 'fc'), replying(...replies), { protocol: 'tools' });
  const sql = (query) => ['execute_sql', { query }];
  const commit = (answers) => ['commit_final_answer', { answers }];

  test('answers each slip and plays on', async () => {
    const slips = calling(
      ['execute_sql', '{'],
      ['drop_all', {}],
      ['execute_sql', { anyKey: '-- note\nSELECT 2' }],
    );
    const episode = await play(QUESTION, 'No call.', slips, calling(commit(['2.001'])));
    expect(shown(episode)).toEqual([
      'Internal error: No tool calls found despite finish reason.',
      'Error: Failed to parse tool call. Tool call format is incorrect.',
      'Invalid function call. Please call a tool instead.',
      '[(2,)]',
    ]);
    expect(episode.result).toMatchObject({ status: 'completed', score: 1 });
  });

  test.each([
    [
      'a write and a commit in one turn',
      WRITE,
      [calling(sql(WRITE.label[0]), commit([]))],
      'completed',
      1,
      1,
    ],
    ['a commit before the write', WRITE, [calling(commit([]), sql(WRITE.label[0]))], 'completed', 0, 1],
    ['a right write that is never committed', WRITE, [calling(sql(WRITE.label[0]))], 'task-limit', 0, 15],
    ['an answer as text', QUESTION, [calling(commit('2'))], 'completed', 1, 1],
    ['a bare number, on which upstream crashes', QUESTION, [calling(commit(2))], 'invalid-action', 0, 1],
    ['no argument', QUESTION, [calling(['commit_final_answer', {}])], 'invalid-action', 0, 1],
  ])('%s', async (_name, entry, replies, status, score, stepCount) => {
    expect((await play(entry, ...replies)).result).toMatchObject({ status, score, stepCount });
  });
});
