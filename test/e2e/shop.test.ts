import { expect, test } from 'vitest';
import { generate } from '../../src/envs/shop/generator/generate.ts';
import { shop } from '../../src/envs/shop/manifest.ts';
import { accessibilityFaults, chooseFiles, playDemoTask, press, useApp } from '../support/app.ts';
import { webshopFiles } from '../support/shop.ts';

const app = useApp();

test('a person finds a product, reads its features and buys it with one option forgotten, on a phone', async () => {
  const { goal } = generate(0).find(({ id }) => id === shop.demo);
  const page = await app.open('#/runs', { viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' });
  await playDemoTask(page, 'shop');
  const world = page.getByRole('region', { name: 'World' });

  await world.getByRole('button', { name: 'Find' }).waitFor();
  await world.getByRole('textbox').fill(goal.name);
  await press(world, 'Find');
  await world.getByRole('button', { name: goal.name }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(world, goal.name);
  await press(world, goal.options[0]);
  await world.getByRole('button', { name: goal.options[0], pressed: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.getByRole('log').textContent()).not.toMatch(/\[SEP\]|clickables/);
  await press(world, 'Features');
  await world.getByRole('listitem').getByText(goal.attributes[2]).waitFor();
  await press(world, 'Back to the product');
  await press(world, 'Buy Now');

  const parts = world.getByRole('table', { name: 'The reward in parts' });
  await expect.poll(() => parts.textContent()).toMatch(/3 of 3.*1 of 2.*1 of 1.*× 1.*0\.83/s);
  const transcript = page.getByRole('region', { name: 'Transcript' });
  await transcript.getByText(`The request was for "${goal.options[1]}"`).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("WebShop's files, dropped together, make a pack whose report says that it is not the paper's", async () => {
  const page = await app.open('#/new');
  await press(page, 'Reference solver');
  await chooseFiles(page, 'Choose files', ...webshopFiles());
  await page.getByText('items_shuffle.json 3 tasks').waitFor();
  await press(page, 'Start the run');
  await expect.poll(() => page.locator('.pack').textContent()).toMatch(/100\.0%[^]*n = 3[^]*not comparable/);
});
