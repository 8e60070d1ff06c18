import { expect, test } from 'vitest';
import { expectAccessible, link, press, useApp } from '../support/app.ts';

const app = useApp();

const PHONE = { viewport: { width: 390, height: 720 }, reducedMotion: 'reduce' };

test("a visitor's first screen has a real failure, its cause and its world, and one press lets them do better", async () => {
  const page = await app.open('', PHONE);
  await page.getByText('a real model, recorded').waitFor();
  await page.getByText(/^An agent is .* AgentBench/s).waitFor();
  await page.getByText('Why it fails: went round in a loop.').waitFor();
  expect((await page.getByRole('region', { name: 'World' }).boundingBox()).y).toBeLessThan(480);
  expect(await page.locator('main').innerText()).not.toMatch(/tokens\/s|\[SEP\]|next reply only/);
  await expectAccessible(page);

  await press(page, 'Take over and do better');
  await page.getByText('your turn').waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/tokens\/s|protocol/);
  await press(page, 'Buy Now');
  await page.getByText('Passed.').waitFor();
});

test('each demo has an address, which Back and a reload keep, and the solver can be taken over midway', async () => {
  const page = await app.open('#/demo/nothing');
  await page.getByText('There is no demo at this address.').waitFor();
  await link(page, 'Knowledge graph').click();
  await link(page, 'SmolLM2-1.7B-Instruct failing').click();
  await link(page, 'the reference solver, live').click();
  await page.getByText('a script, not a model').waitFor();
  await page.goBack();
  await page.reload();
  expect(new URL(page.url()).hash).toBe('#/demo/kg/kg-failure');
  await page.getByText(/^Why it fails/).waitFor();

  await page.goForward();
  await page.getByText('a script, not a model').waitFor();
  await page.getByText('Step 1 of').waitFor();
  await page.getByLabel('Step shown').fill('2');
  await press(page, 'Take over');
  await page.getByText('your turn').waitFor();
  await page.getByText('A fork from step 3').waitFor();
});

test('a page whose code is on its way says that it is loading', async () => {
  const page = await app.open('icon.svg', { serviceWorkers: 'block' });
  let held;
  await page.route('**/*.js', (route) => (held ? held.push(route) : route.continue()));
  async function expectLoading(go, text) {
    held = [];
    await go();
    await page.getByRole('status').getByText(text, { exact: true }).waitFor();
    const waiting = held;
    held = undefined;
    await Promise.all(waiting.map((route) => route.continue()));
    await page.locator('main h1').waitFor();
    await page.getByText(text, { exact: true }).waitFor({ state: 'detached' });
  }
  const home = new URL('./', page.url()).href;
  await expectLoading(() => page.goto(home, { waitUntil: 'commit' }), 'Loading Benchtop…');
  for (const name of ['Runs', 'Classroom', 'Experiment'])
    await expectLoading(() => link(page, name).click(), 'Loading…');
});

test('the manual opens beside the app', async () => {
  const page = await app.open('#/runs');
  const [manual] = await Promise.all([page.context().waitForEvent('page'), link(page, 'Manual').click()]);
  await link(manual, 'Playing by hand').click();
  await manual.getByRole('heading', { name: 'Playing by hand' }).waitFor();
  await link(manual, 'Contents').click();
  await expectAccessible(manual);
  await link(manual, 'Open Benchtop').click();
  await manual.getByText('a real model, recorded').waitFor();
});

test.each([
  ['no GPU', null, 16, 'gguf', 'Qwen3.5-0.8B'],
  ['a GPU', {}, 8, 'webllm', 'Qwen3.5-2B'],
  ['a GPU and little memory', {}, 4, 'webllm', 'Qwen3.5-0.8B'],
])(
  'Check a model leads with a model in the page that suits a device with %s',
  async (_, gpu, memory, backend, name) => {
    const page = await app.open('#/runs');
    await page.evaluate(
      ([gpu, deviceMemory]) => {
        const adapter = gpu && { info: { vendor: 'any' }, limits: {}, features: new Set(['shader-f16']) };
        Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => adapter } });
        Object.defineProperty(navigator, 'deviceMemory', { value: deviceMemory });
      },
      [gpu, memory],
    );
    await link(page, 'Quick check').click();
    const places = page.getByRole('group', { name: 'Where the model runs' });
    await expect.poll(() => page.getByLabel('Runtime').inputValue()).toBe(backend);
    expect(await places.innerText()).toMatch(/In this page.*On this computer.*By key/s);
    expect(await page.getByRole('radio', { name }).isChecked()).toBe(true);
    expect(await page.getByLabel('Key', { exact: true }).count()).toBe(0);
  },
);
