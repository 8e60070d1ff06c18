import { expect, test } from 'vitest';
import { expectAccessible, link, nameModel, press, useApp } from '../support/app.ts';
import { operation } from '../support/db.ts';
import { chatAnswer } from '../support/mock-server.ts';
import { startModels } from '../support/models.ts';

const app = useApp();

const SQL = 'SELECT name FROM products ORDER BY price DESC LIMIT 1';

test('a quick check of two models leads to a verdict, and from there to the failing step', async () => {
  const server = await startModels(({ body }) => chatAnswer(body.model === 'looper' ? operation(SQL) : ''));
  const page = await app.open('#/quick');
  // The page's clock runs slowly, so that the order of the tasks does not depend on this machine's speed.
  // The first model's share of the time is up in its first graph task, which is then left unfinished.
  await page.evaluate(`{
    const now = performance.now.bind(performance);
    performance.now = () => now() / 100 + (globalThis.skipped ?? 0);
  }`);
  await page.route('**/chat/completions', async (route) => {
    if (route.request().postData()?.includes('knowledge graph')) await page.evaluate('skipped = 3e5');
    await route.continue();
  });
  await nameModel(page.getByLabel('Model 1'), server, 'looper');
  await press(page, 'Add a model');
  await page.getByLabel('Model 2').getByLabel('Model name').fill('silent');
  await expectAccessible(page);
  await press(page, 'Start the check');

  await page.getByRole('button', { name: 'Run more' }).waitFor({ timeout: 90_000 });
  const verdict = page.getByLabel('Verdict');
  await expect
    .poll(() => verdict.innerText())
    .toMatch(/Too close to call between openai:looper and openai:silent[^]*more task[^]*on 8 tasks/);
  const order = server.posts().map(({ body }) => body.model);
  expect(order.lastIndexOf('looper')).toBeLessThan(order.indexOf('silent'));
  await page
    .getByRole('group', { name: 'Wrote replies that held no action' })
    .getByText('8 episodes, 100.0 points')
    .waitFor();
  await expectAccessible(page);

  await page.getByRole('group', { name: 'Went round in a loop' }).getByRole('link').first().click();
  await page.getByText('Step 2 of 6').waitFor();
  await expect.poll(() => page.locator('.step').last().innerText()).toContain('Went round in a loop');

  await page.goBack();
  await page.reload();
  await press(page, 'Run more');
  await page.getByText(/this model needs about \d+ \w+ for \d+ more task/).waitFor();
  await page.getByText(/looper is playing\s+(?!db|os|kg)\w+\//).waitFor();
  await press(page, 'Stop');
  await page.getByRole('button', { name: 'Run more' }).waitFor();
});

test("after one model's run is deleted, Run more sends each key only to its own server", async () => {
  const servers = [await startModels(() => chatAnswer('')), await startModels(() => chatAnswer(''))];
  const page = await app.open('#/quick');
  await press(page, 'Add a model');
  for (const [index, server] of servers.entries()) {
    const form = page.getByLabel(`Model ${index + 1}`);
    await nameModel(form, server, `m${index}`);
    await form.getByLabel('Key', { exact: true }).fill(`secret-${index}`);
  }
  await press(page, 'Start the check');
  await page.getByText(/m0 is playing/).waitFor();
  await press(page, 'Stop');
  await page.getByRole('button', { name: 'Run more' }).waitFor();
  await link(page, 'Runs').click();
  await page.getByRole('button', { name: 'Delete the run of openai:m0' }).click();
  await page.getByText('was deleted').waitFor();
  await link(page, 'Quick check').click();
  await page.getByRole('heading', { name: 'Quick check', exact: true }).waitFor();
  await link(page, 'openai:m1').click();
  await page.getByRole('button', { name: 'Run more' }).dblclick();
  await expect.poll(() => servers[1].posts().length).toBeGreaterThan(0);
  await press(page, 'Stop');
  for (const [index, server] of servers.entries()) {
    const keys = server.requests.flatMap(({ headers }) => headers.authorization ?? []);
    expect(new Set(keys)).toEqual(new Set([`Bearer secret-${index}`]));
  }
});

test('a check that an earlier version stored opens by its old link, and goes on', async () => {
  const server = await startModels(() => ({ ending: 'stall' }));
  const model = { spec: 'openai:old', baseUrl: `${server.url}/v1` };
  const config = { packs: [{ id: 'quick' }], settings: {}, options: {}, trials: 1, seed: 0, concurrency: 1 };
  const runs = ['openai:old', 'openai:older'].map((spec, index) => ({
    id: `run-${index}`,
    created: '2025-01-01T00:00:00.000Z',
    planned: 44,
    check: { id: 'run-0', model: index },
    config: { ...config, model: { ...model, spec } },
  }));
  const result = { pack: 'quick', env: 'db', task: 'db/price-1', trial: 0, status: 'completed' };

  const page = await app.open('#/runs');
  await page.getByText('There are no runs yet').waitFor();
  await page.evaluate(
    async ([runs, result, model]) => {
      localStorage.setItem('benchtop.model', JSON.stringify(model));
      const opening = indexedDB.open('benchtop');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction(['runs', 'results'], 'readwrite');
      for (const [score, run] of runs.entries()) {
        writing.objectStore('runs').put(run);
        writing
          .objectStore('results')
          .put({ ...result, score }, [run.id, JSON.stringify(['quick', result.task, 0])]);
      }
      await new Promise((resolve) => (writing.oncomplete = resolve));
      location.hash = '#/quick';
    },
    [runs, result, model],
  );
  await page.reload();
  expect(await page.getByLabel('Model name').inputValue()).toBe('old');
  await link(page, 'openai:old, openai:older').click();
  expect(page.url()).toContain('#/quick/run-0');
  await page.getByText('2 of 88 episodes are done').waitFor();
  await expect
    .poll(() => page.getByLabel('Table of results').innerText())
    .toMatch(/openai:older[^]*100[^]*openai:old\b/);
  await press(page, 'Run more');
  await page.getByText(/openai:old is playing/).waitFor();
  await press(page, 'Stop');
  await page.getByText('2 of 88 episodes are done').waitFor();
});
