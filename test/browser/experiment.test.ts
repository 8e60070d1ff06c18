import { expect, test } from 'vitest';
import { nameOf } from '../../src/report/agent-name.ts';
import { identityOf } from '../../src/report/identity.ts';
import { barOn } from '../../src/report/table/ranking.ts';
import { accessesOf, atAddresses, secretsFor } from '../../src/run/experiment/access.ts';
import { isBeingPlayed } from '../../src/run/experiment/queue.ts';
import { failuresAgain } from '../../src/run/experiment/retry.ts';
import { newExperiment, runsOf } from '../../src/run/experiment/runs.ts';
import { nextRound } from '../../src/run/quick-check.ts';
import { setDeleted } from '../../src/store/deleted-runs.ts';
import { configSchema } from '../../src/store/run.ts';
import { readEpisodes, readResults, saveRun } from '../../src/store/runs.ts';
import { ActiveExperiment, startExperiment } from '../../src/ui/experiment/active-experiments.svelte.ts';
import { withResult } from '../support/stored.ts';
import { hasFailed } from '../../src/core/episode.ts';

/** Each entrant is a model's spec, or more of its configuration. They play two tasks. */
const experimentOf = (...entrants) =>
  newExperiment(
    entrants.map((entrant, index) => ({
      model: `m${index}`,
      agent: 'react',
      config: configSchema.parse({
        packs: [{ id: 'db' }],
        only: ['price-1', 'total-1'],
        ...(typeof entrant === 'string' ? { model: { spec: entrant } } : entrant),
      }),
    })),
    {},
  );

const idOf = ([{ experiment }]) => experiment.id;
const stored = (runs) => runsOf(idOf(runs));
const start = (runs, more) =>
  startExperiment(idOf(runs), { findRuns: async () => runs, accesses: [], ...more });
const scoresOf = (runs) =>
  Promise.all(runs.map(async ({ id }) => (await readResults(id)).flatMap(({ score }) => score ?? [])));

async function play(runs, more) {
  await start(runs, more).ended;
  return scoresOf(runs);
}

test('with no time, each model still finishes one episode, and "Run more" goes on before it starts a new round', async () => {
  const round = experimentOf('reference', 'noop');
  expect(await play(round, { minutes: 0 })).toEqual([[1], [0]]);
  const same = await nextRound(await stored(round));
  expect(same.map(({ id }) => id)).toEqual(round.map(({ id }) => id));
  expect(await play(same, { minutes: Infinity })).toEqual([
    [1, 1],
    [0, 0],
  ]);
  // A model keeps its number, even if the run of the model before it was deleted.
  expect(await nextRound((await stored(round)).slice(1))).toMatchObject([
    { experiment: { id: idOf(round), entrant: 1 }, config: { model: { spec: 'noop' }, seed: 1 } },
  ]);
});

test('under a time budget, a later model plays no more tasks than an earlier one reached', async () => {
  const round = experimentOf({ model: { spec: 'reference' }, limit: 1 }, 'noop');
  expect(await play(round, { minutes: 60 })).toEqual([[1], [0]]);
});

test('an unfinished round whose tasks have changed gives way to a new one', async () => {
  const round = experimentOf('reference');
  await play(round, { minutes: 0 });
  const [run] = await stored(round);
  await saveRun(
    run,
    (await readEpisodes(run.id)).map((episode) => withResult(episode, { taskHash: 'older' })),
  );
  expect(await nextRound([run])).toMatchObject([{ config: { seed: 1 } }]);
});

test('"Run more" starts one round, however often and in however many tabs it is pressed, and Stop ends it', async () => {
  const round = experimentOf('person', 'noop');
  const id = idOf(round);
  const result = { pack: 'db', env: 'db', task: 'price-1', trial: 0, status: 'completed', score: 0 };
  for (const run of round) await saveRun({ ...run, planned: 1 }, [{ result, log: { steps: [] } }]);

  const more = { findRuns: async () => nextRound(await runsOf(id)), accesses: [], minutes: 1 };
  const queue = startExperiment(id, more);
  expect(startExperiment(id, more)).toBe(queue);
  await queue.stored;
  const otherTab = new ActiveExperiment(id, more);
  await otherTab.ended;
  expect(otherTab.problems[0].error.message).toContain('being played in another tab');
  expect(await isBeingPlayed(id)).toBe(true);

  queue.stop();
  await queue.ended;
  expect(await isBeingPlayed(id)).toBe(false);
  const runs = await runsOf(id);
  expect(runs.map(({ config, planned }) => [config.seed, planned])).toEqual([
    [0, 1],
    [1, 2],
    [0, 1],
    [1, 2],
  ]);
  expect(await scoresOf(runs)).toEqual([[0], [], [0], []]);
  expect(runs.some(({ experiment }) => experiment.playing)).toBe(false);
});

test('nothing plays and nothing is stored until every model has been checked', async () => {
  const runs = experimentOf('reference', 'nothing:m', 'gguf:lost.gguf');
  const queue = start(runs);
  expect(await queue.stored).toBe(false);
  expect(queue.problems.map(({ who, error }) => `${who}: ${error.message}`)).toEqual([
    expect.stringMatching(/^m1: .*names no back end/),
    expect.stringMatching(/^m2: .*Choose lost.gguf again/),
  ]);
  expect(await stored(runs)).toEqual([]);
});

test('a run that fails keeps the cause and holds up no other, and one that is deleted while it waits stays so', async () => {
  const broken = { model: { spec: 'noop' }, agent: { name: 'unheard-of' }, trials: 3 };
  const runs = experimentOf('reference', broken, 'random', 'noop');
  const queue = start(runs);
  await queue.stored;
  await setDeleted(runs[2].id, true);
  await queue.ended;
  expect(await scoresOf(runs)).toEqual([[1, 1], [], [], [0, 0]]);
  expect((await stored(runs)).map(({ planned, experiment }) => [planned, experiment.problem])).toEqual([
    [2, undefined],
    [6, expect.stringContaining('unheard-of')],
    [2, undefined],
  ]);
});

test('the failures are played again in runs of their own, which never pool with the first attempt', async () => {
  const runs = experimentOf('reference', 'noop');
  await play(runs);
  const firsts = await stored(runs);
  const results = await Promise.all(firsts.map(({ id }) => readResults(id)));
  const again = failuresAgain(
    firsts.map((run, index) => ({ run, failed: results[index].filter(hasFailed).slice(1) })),
  );
  expect(await play(again)).toEqual([[0]]);
  expect(await readResults(again[0].id)).toMatchObject([{ task: 'total-1', trial: 1 }]);
  expect(await stored(runs)).toEqual(firsts);
  expect(await readResults(firsts[1].id)).toEqual(results[1]);
  expect(nameOf(again[0])).toBe('Do nothing, failures again');
  expect(identityOf(again[0])).not.toBe(identityOf(firsts[1]));
  expect(barOn(again)).toContain('failures');
});

test('two models with one spec keep their own keys, and a key goes only to the address that it was given with', () => {
  const runs = experimentOf('openai:m', 'openai:m');
  const [first, second] = accessesOf(runs, ({ experiment }) => ({ key: experiment.model }));
  const accesses = [first, { ...second, choice: { ...second.choice, baseUrl: 'http://localhost:9' } }];
  expect(runs.map((run) => secretsFor(run, accesses).agent)).toEqual([{ key: 'm0' }, undefined]);
  expect(secretsFor(atAddresses(runs[1], accesses), accesses).agent).toEqual({ key: 'm1' });
  expect(secretsFor(runs[1], [first, second]).agent).toEqual({ key: 'm1' });
  expect(secretsFor(runs[1], [first, { ...second, secrets: {} }]).agent).toEqual({ key: 'm0' });
});

test('a mistyped model can be corrected, and a name that was made of it follows', () => {
  const [run] = experimentOf('openai:alpah');
  const typed = {
    ...run,
    config: { ...run.config, name: 'openai:alpah / cold' },
    experiment: { ...run.experiment, model: 'openai:alpah' },
  };
  const accesses = accessesOf([typed], () => ({ key: 'k' })).map((access) => ({
    ...access,
    meant: 'openai:alpha',
  }));
  const corrected = atAddresses(typed, accesses);
  expect(corrected.config).toMatchObject({ name: 'openai:alpha / cold', model: { spec: 'openai:alpha' } });
  expect(secretsFor(corrected, accesses).agent).toEqual({ key: 'k' });
});
