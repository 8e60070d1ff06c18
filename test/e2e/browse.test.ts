import { expect, test } from 'vitest';
import { generate } from '../../src/envs/browse/live/generator/generate.ts';
import { browse } from '../../src/envs/browse/manifest.ts';
import { accessibilityFaults, chooseFiles, playDemoTask, press, useApp } from '../support/app.ts';
import { makeShard } from '../support/mind2web.ts';

const app = useApp();

test('a person books a flight by using the site, and the clicks are logged and can be watched again', async () => {
  const [{ given, checks }] = generate(0, [browse.demo]);
  const flight = checks.values.find(({ path }) => path.at(-1) === 'flight').is;
  const page = await app.open('#/runs');
  await playDemoTask(page, 'browse');
  await page.getByText('Use the site.').waitFor();
  const site = page.getByRole('region', { name: 'World' }).frameLocator('iframe').frameLocator('iframe');

  for (const field of ['From', 'To', 'Date']) {
    await site.getByLabel(field, { exact: true }).selectOption(given[field.toLowerCase()]);
    await page.getByRole('region', { name: 'World' }).getByText(`in combobox "${field}"`).waitFor();
  }
  await press(site, 'Search');
  await press(site, `Book ${flight}`);
  await site.getByLabel('Passenger').fill(given.passenger);
  await site.getByLabel('Bags').selectOption(given.bags);
  await site.getByLabel(given.seat).click();
  await site.getByLabel('Travel insurance').click();
  await site.getByLabel('Passenger').press('Enter');
  await press(site, 'Confirm booking');
  await site.getByText('is confirmed').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'I am done');
  await page.getByText('The site is as the task asks').waitFor();
  await expect.poll(() => page.getByRole('log').textContent()).toContain(`Text: ${given.passenger}`);

  await page.getByLabel('Step shown').fill('5');
  await site.locator(`.acted[aria-label="Book ${flight}"]`).waitFor({ state: 'attached' });
  await site.getByRole('heading', { name: `Book flight ${flight}` }).waitFor();
});

test('a dropped shard and then its ranks make the official pack, which a person can play', async () => {
  const { shard, ranks } = makeShard(2);
  const page = await app.open('#/new');
  await press(page, 'Reference solver');
  await chooseFiles(page, 'Choose files', ['cut.json', JSON.stringify(shard).slice(0, -99)]);
  await page.getByText('cut.json is cut off').waitFor();
  await chooseFiles(page, 'Choose files', ['shard.json', JSON.stringify(shard)]);
  await page.getByText('agentbench/browse 6 tasks, official, from shard.json').waitFor();
  await chooseFiles(page, 'Choose files', ['ranks.json', JSON.stringify({ ranks })]);
  await page.getByText('agentbench/browse 6 tasks, official, from shard.json and 1 more file').waitFor();
  await press(page, 'Start the run');
  await expect.poll(() => page.locator('.pack').textContent()).toMatch(/83\.3%[^]*n = 6/);

  await page.getByLabel('Episodes').getByRole('link').first().click();
  await press(page, 'Try it yourself');
  const world = page.getByRole('region', { name: 'World' });
  for (const round of [1, 2, 3]) {
    const choice = world
      .getByRole('region', { name: `Round ${round}` })
      .getByRole('button')
      .first();
    await choice.waitFor();
    expect(await world.getByText('right', { exact: true }).count()).toBe(0);
    await choice.click();
  }
  await world.getByText('right', { exact: true }).first().waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});
