import { expect, test } from 'vitest';
import { reference } from '../../../src/agents/reference.ts';
import { environment } from '../../../src/envs/kg/environment.ts';
import { generateHard } from '../../../src/envs/kg/generator/hard/generate.ts';
import { HardWorld } from '../../../src/envs/kg/world/hard-world.ts';
import { calling, playHere, replying } from '../../support/play.ts';

const play = (task, agent, protocol = 'lenient') =>
  playHere(environment, () => new HardWorld(task, task.graph), task, agent, { protocol });
const act = (call) => `Action: ${call}`;
const tasks = generateHard({ seed: 1 });
const [unanswerable, answerable] = [true, false].map((none) =>
  tasks.find(({ answer }) => answer.includes('none') === none),
);

test('tasks of level 6 are solved, and each oversight fails with its own evidence', async () => {
  for (const task of tasks.slice(-2)) {
    expect((await play(task, reference)).result.score, task.id).toBe(1);
    for (const { mechanism, evidence } of task.oversights)
      expect((await play(environment.overlook(task, mechanism), reference)).result).toMatchObject({
        score: 0,
        reason: expect.stringContaining(evidence),
      });
  }
});

test.each([
  ['text', 'Final Answer: none'],
  ['lenient', 'So the answer is None.'],
  ['tools', '**Final Answer:** none'],
])('under %s, "%s" is right only where there is no answer', async (protocol, reply) => {
  expect((await play(unanswerable, replying(reply), protocol)).result).toMatchObject({
    status: 'completed',
    score: 1,
  });
  expect((await play(answerable, replying(reply), protocol)).result).toMatchObject({
    status: 'completed',
    score: 0,
  });
});

test('an empty variable says that there is no answer, and silence does not', async () => {
  const [start] = Object.keys(unanswerable.entities);
  expect(
    (await play(unanswerable, replying(act(`difference(${start}, ${start})`), 'Final Answer: #0'))).result
      .score,
  ).toBe(1);
  expect((await play(unanswerable, replying(''))).result.score).toBe(0);
});

test('a query that ignores the years earns nothing', async () => {
  const task = tasks.find(({ kind, question }) => kind === 'members' && question.includes('in the year'));
  const solution = task.solution.map((call) => call.replace(/first_year, \d+/, 'first_year, 9999'));
  expect((await play({ ...task, solution }, reference)).result).toMatchObject({
    score: 0,
    reason: expect.stringContaining('does not cover'),
  });
});

test('the tools show sizes and ranges, and refuse what they cannot do', async () => {
  const graph = {
    triples: [
      ['a.0', 'has', 'b.1'],
      ['a.0', 'has', 'b.2'],
      ['a.0', 'has', 'b.3'],
      ['b.1', 'size', 1],
      ['b.2', 'size', 5],
    ],
    ranges: { has: 'b' },
    names: {},
  };
  const calls = [
    ['get_neighbors', { variable: 'Box', relation: 'has' }],
    ['get_range', { variable: '#0', attribute: 'size' }],
    ['at_least', { variable: '#0', attribute: 'size', value: 5 }],
    ['at_most', { variable: '#0', attribute: 'size', value: 'many' }],
    ['union', { variable1: '#0', variable2: 'Box' }],
    ['get_relations', { variable: 'b.1' }],
  ];
  const { log } = await play(
    { ...answerable, graph, entities: { Box: 'a.0' } },
    replying(calling(...calls), 'Final Answer: none'),
    'tools',
  );
  expect(log.steps[0].turn.observations.map(({ text }) => text)).toEqual([
    'Observation: variable #0, which are instances of b. Members: 3. Relations: []',
    'Observation: from 1 to 5, on 2 of 3 members',
    expect.stringContaining('Members: 1.'),
    expect.stringContaining('value must be a number'),
    expect.stringContaining('must have the same type'),
    expect.stringContaining('must be a variable or an entity'),
  ]);
});
