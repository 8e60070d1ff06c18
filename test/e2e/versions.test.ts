import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeRunFile } from '../../src/store/run-file.ts';
import { configSchema } from '../../src/store/run.ts';
import { chooseFiles, expectAccessible, press, runScript, scratchFolder, useApp } from '../support/app.ts';

const app = useApp();

/** A run file whose first tasks of `db` have these hashes. One more episode is still to be played. */
function runFile(id, hashes, { benchtop = '0.2.0', ...config } = {}) {
  const only = ['price-1', 'total-1', 'add-1'];
  const run = {
    id,
    benchtop,
    created: '2025-01-01T00:00:00.000Z',
    planned: 3,
    config: configSchema.parse({ model: { spec: 'reference' }, packs: [{ id: 'db' }], only, ...config }),
  };
  const episodes = hashes.map((taskHash, index) => ({
    result: { pack: 'db', env: 'db', task: only[index], trial: 0, status: 'completed', score: 1, taskHash },
    log: { steps: [] },
  }));
  return [`${id}.jsonl`, writeRunFile(run, episodes).join('')];
}

async function openWith(...files) {
  const page = await app.open('#/runs');
  await chooseFiles(page, 'Import run files', ...files);
  await page.getByText('Imported').first().waitFor();
  return page;
}

test('two versions of a task are not compared, merged, pooled or resumed, and the page says why', async () => {
  const page = await openWith(
    runFile('new', ['same', 'new']),
    runFile('old', ['same', 'old'], { benchtop: '0.1.9' }),
  );
  for (const index of [0, 1]) await page.getByRole('checkbox').nth(index).check();
  await press(page, 'Merge');
  await page.getByText('the content or grading of 1 task changed between them').waitFor();

  await page.getByRole('link', { name: 'Compare 2 runs' }).click();
  await page.getByText('One against another').click();
  await page.getByText('on 1 shared task:').last().waitFor();
  await page.getByText('The content or grading of 1 task changed').waitFor();
  await page.getByText('played by different versions (Benchtop 0.1.9 and Benchtop 0.2.0)').waitFor();
  expect(await page.getByRole('rowheader', { name: 'total-1' }).count()).toBe(2);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Resume' }).first().click();
  await page.getByText('This run cannot go on, because 2 tasks changed').waitFor();

  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await page.getByText('Runs that disagree on a task are scored apart').waitFor();
  expect(await page.getByRole('rowheader', { name: 'Reference solver, Benchtop' }).count()).toBe(2);
});

test("a run's name labels it as text", async () => {
  const page = await openWith(runFile('named', ['a'], { name: '<b>q4</b>' }));
  await page.getByRole('link', { name: '<b>q4</b> (Reference solver)' }).click();
  await page.getByRole('heading', { name: '<b>q4</b> (Reference solver)' }).waitFor();
  await page.getByText('played by Benchtop 0.2.0').waitFor();
});

test('the launcher refuses to resume a changed task with a cure that a file allows', async () => {
  const out = path.join(scratchFolder(), 'changed.jsonl');
  const flags = ['run', '--pack', 'db', '--task', 'price-1', '--model', 'noop', '--out', out];
  await runScript('benchtop', flags);
  writeFileSync(out, readFileSync(out, 'utf8').replace(/"taskHash":"\w+"/, '"taskHash":"other"'));
  const { code, stderr } = await runScript('benchtop', [...flags, '--resume']);
  expect(code).toBe(2);
  expect(stderr).toContain(
    'db price-1. Its episodes are kept as they are. To play the tasks as they are now, run again without --resume and with another --out.',
  );
});
