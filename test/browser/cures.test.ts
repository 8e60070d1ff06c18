import { expect, test } from 'vitest';
import { episodeKey } from '../../src/core/episode.ts';
import { failuresIn } from '../../src/report/causes.ts';
import { offersFor } from '../../src/report/cures.ts';
import { identityOf } from '../../src/report/identity.ts';
import { barOn } from '../../src/report/table/ranking.ts';
import { describeTries, giveHand, readTries } from '../../src/run/cure/hand.ts';
import { testRunOf } from '../../src/run/cure/test-run.ts';
import { planReplay } from '../../src/run/verify/plan.ts';
import { exportAs } from '../../src/share/export/index.ts';
import { describeCauses } from '../../src/cli/describe-causes.ts';
import { newRun } from '../../src/store/run.ts';
import { readEpisodes } from '../../src/store/runs.ts';
import { configOf, playRun } from '../support/stored.ts';

const play = (config) => playRun(newRun(configOf(config)));

async function help(run, episode) {
  await giveHand(run, episode, { play: playRun, signal: new AbortController().signal });
  return readTries(run.id, episode.result);
}

test('a cure plays just its episodes, each as its own trial, and is neither ranked nor pooled', async () => {
  const { run, episodes } = await play({ trials: 2, settings: { maxSteps: 1 } });
  const [{ cure, failures }] = offersFor(await failuresIn(episodes, run.config));
  const failed = failures.map(({ result }) => result).slice(1);
  const testOn = (results) => testRunOf(run, results, { cause: 'out-of-steps', ...cure }, cure.change);
  const tested = await playRun(testOn(failed));
  const results = tested.episodes.map(({ result }) => result);
  expect(results.map((result) => [episodeKey(result), result.seed])).toEqual(
    failed.map((result) => [episodeKey(result), result.seed]),
  );
  expect(results.filter(({ task }) => task === 'price-1')).toMatchObject([{ score: 1 }]);
  expect((await planReplay(tested.run, results)).missing).toBe(0);

  expect(await readEpisodes(run.id)).toEqual(episodes);
  expect(barOn([tested.run])).toBeDefined();
  expect(new Set([run, testOn(failed), testOn(failed)].map(identityOf)).size).toBe(3);

  const words = 'What to try: Allow 2 steps.';
  expect(await describeCauses(episodes, run.config)).toContain(`  ${words}`);
  expect((await exportAs('html', run, episodes)).files[0].parts[0]).toContain(words);
});

test('a hand that is never enough leaves forks which name the reference, and count nowhere', async () => {
  const { run, episodes } = await play({
    model: { spec: 'noop' },
    only: ['total-1'],
    agent: { name: 'plan' },
  });
  const tries = await help(run, episodes[0]);
  expect(describeTries(tries)).toContain('not even then');
  expect(tries).toHaveLength(tries[0].of - 1);
  for (const [index, { run: fork, result }] of tries.entries()) {
    expect([fork.config.fork.authors, result.score]).toEqual([Array(index + 1).fill('reference'), 0]);
    expect(barOn([fork])).toBeDefined();
    expect(identityOf(fork)).not.toBe(identityOf(run));
  }
  expect(await help(run, episodes[0])).toEqual(tries);
  expect(await readEpisodes(run.id)).toEqual(episodes);
});

test('no hand is given where the reference cannot pass either', async () => {
  const { run, episodes } = await play({ only: ['price-1'], settings: { maxSteps: 1 } });
  await expect(help(run, episodes[0])).rejects.toThrow('the reference does not pass');
  expect(await readTries(run.id, episodes[0].result)).toEqual([]);
});
