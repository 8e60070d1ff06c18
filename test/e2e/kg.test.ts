import { expect, test } from 'vitest';
import {
  accessibilityFaults,
  playDemoTask,
  press,
  runScript,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { FIRST_ANSWER } from '../support/freebase.ts';
import { hasData, sharedPath } from '../support/shared.ts';
import { startEndpoint } from '../support/sparql-endpoint.ts';

const app = useApp();

test('a person answers a question by clicking through the graph', async () => {
  const page = await app.open('#/runs');
  await playDemoTask(page, 'kg');
  await page.getByText('your turn').waitFor();
  const follow = async (relation) => {
    await press(page, 'List relations');
    await press(page, `Follow ${relation}`);
  };
  await follow('culture.language.countries');
  await page.getByRole('button', { name: 'Answer with #0' }).waitFor();
  await page.locator('.entity').first().click();
  await follow('place.continent.countries');
  await press(page, 'Intersect with #0');
  await page.getByRole('button', { name: 'Answer with #2' }).waitFor();
  await follow('place.country.capital');
  await page.getByRole('button', { name: 'Answer with #3' }).waitFor();
  await press(page, 'List attributes');
  await page.getByRole('button', { name: 'Greatest place.city.latitude' }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Greatest place.city.latitude');
  await press(page, 'Answer with #4');
  await page.getByText('#4 is exactly the answer.').waitFor();
});

test.skipIf(!hasData)(
  'replaying the gold solutions shows which official questions an endpoint fits',
  async () => {
    const endpoint = await startEndpoint(FIRST_ANSWER);
    const cwd = scratchFolder();
    const line =
      'run --pack agentbench/kg agentbench-fc/kg --model reference --limit 2 --out run.jsonl --data'.split(
        ' ',
      );
    const benchtop = (...args) => runScript('benchtop', args, { cwd, env: { BENCHTOP_CACHE: cwd } });

    expect(await benchtop(...line, sharedPath('data/agentbench'))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--sparql'),
    });
    expect((await benchtop(...line, sharedPath('data/agentbench'), '--sparql', endpoint)).code).toBe(0);
    expect(JSON.parse((await benchtop('report', 'run.jsonl', '--json')).stdout).packs).toMatchObject([
      { score: 0.5 },
      { score: 0.5 },
    ]);
  },
);
