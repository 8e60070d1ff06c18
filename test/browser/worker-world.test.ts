import { expect, test } from 'vitest';
import { environment } from '../../src/envs/db/environment.ts';
import { generate } from '../../src/envs/db/generator/generate.ts';
import { reference } from '../../src/agents/reference.ts';
import { playJob } from '../../src/run/job.ts';
import { calling, replying } from '../support/play.ts';

const ENDLESS = `SELECT COUNT(*) FROM ${[...'abcdefghijklmnop'].map((alias) => `products ${alias}`).join(', ')} WHERE ${[...'abcdefghijklmnop'].map((alias) => `${alias}.id`).join(' + ')} > 0`;
const task = generate(0).find(({ id }) => id === 'set-stock-1');
const sql = (query) => ['execute_sql', { query }];

function play(agent, signal = new AbortController().signal) {
  const job = { pack: 'db', env: 'db', environment, task, trial: 0, protocol: 'tools' };
  return playJob(job, { seed: 0, settings: {}, options: {} }, { agent, signal });
}

test('an endless query is stopped, and the episode goes on with every earlier write', async () => {
  const { result, log } = await play(
    replying(
      calling(sql(task.solution[0].sql)),
      calling(
        sql('CREATE TABLE notes (n INT)'),
        sql('INSERT INTO notes VALUES (1)'),
        sql(ENDLESS),
        sql('SELECT n FROM notes'),
      ),
      calling(['commit_final_answer', { answers: [] }]),
    ),
  );
  expect(log.steps[1].turn.observations.map(({ text }) => text)).toEqual([
    '[]',
    '[]',
    'Error: SQL execution timed out.',
    '[(1,)]',
  ]);
  expect(result).toMatchObject({ status: 'completed', score: 1, timeouts: 1 });
});

test('a stop ends an endless query, and the next episode is clean', async () => {
  const stopper = new AbortController();
  const agent = () => ({
    async reply() {
      setTimeout(() => stopper.abort(), 200);
      return calling(sql(ENDLESS));
    },
  });
  expect((await play(agent, stopper.signal)).result).toMatchObject({ status: 'cancelled', stepCount: 0 });
  expect((await play(reference)).result.score).toBe(1);
});
