import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { household } from '../../src/envs/household/manifest.ts';
import { generate } from '../../src/envs/household/generator/generate.ts';
import { accessibilityFaults, chooseFiles, playDemoTask, press, useApp } from '../support/app.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();

test('a person heats an item and puts it away by clicking, on a phone', async () => {
  const { goal, items } = generate(0).find(({ id }) => id === household.demo).game;
  const { name: item, receptacles } = items.find(({ type }) => type === goal.item);
  const page = await app.open('#/runs', { viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' });
  await playDemoTask(page, 'household');
  const world = page.getByRole('region', { name: 'World' });
  const button = (name) => world.getByRole('button', { name: new RegExp(`^${name}\\b`) });

  async function click(name, observation) {
    await button(name).click();
    await world.getByText(observation).waitFor();
  }
  async function reach(place) {
    await click(`Go to ${place}`, `he ${place}`);
    await button('inventory').waitFor();
    if (await button(`open ${place}`).isVisible()) await click(`open ${place}`, 'You open');
  }

  await page.getByRole('button', { name: 'Write the reply yourself' }).click();
  await page.getByRole('form', { name: 'Your move' }).getByRole('textbox').fill('ACTION: look around');
  await press(page, 'Send');
  await world.getByText('The reply said look around, and look ran in its place.').waitFor();

  await reach(receptacles[0]);
  await click(`take ${item}`, `Holding ${item}`);
  expect(await accessibilityFaults(page)).toEqual([]);
  await click('Go to microwave 1', 'The microwave 1 is closed.');
  await click(`heat ${item}`, `Holding hot ${item}`);
  await reach(`${goal.place} 1`);
  await click(`put ${item}`, 'You put');
  await page.getByText('The goal was reached').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test.skipIf(!hasData)(
  'dropped game files and their list make an official pack playable offline',
  async () => {
    const folder = sharedPath('data', 'alfworld');
    const games = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.tw-pddl'))
      .map((file) => `${folder}/${file}`);
    const page = await app.open('#/new');
    await page.context().route(/^https:/, (route) => route.abort());
    await press(page, 'Reference solver');
    await page.locator('.packs input:checked').click();
    await chooseFiles(
      page,
      'Choose files',
      sharedPath('data/agentbench/v0.2/data/alfworld/dev.json'),
      ...games,
    );
    await page.getByText('household-dev 20 tasks, official, stored here').waitFor({ timeout: 90_000 });
    await page.getByRole('checkbox', { name: /^agentbench\/household-dev / }).check();
    await page.getByLabel('Tasks per pack').fill('3');
    await press(page, 'Start the run');
    await expect.poll(() => page.locator('.pack').textContent()).toMatch(/100\.0%[^]*n = 3/);
  },
);
