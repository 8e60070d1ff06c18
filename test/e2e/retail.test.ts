import { expect, test } from 'vitest';
import { generate } from '../../src/envs/retail/generator/generate.ts';
import { FILES, retail } from '../../src/envs/retail/manifest.ts';
import { accessibilityFaults, chooseFiles, playDemoTask, press, useApp } from '../support/app.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const app = useApp();

test('a person serves a customer by clicking, cancels too soon, and is shown why it failed, on a phone', async () => {
  const { actions, database, facts } = generate(0).find(({ id }) => id === retail.demo);
  const { order_id, user_id } = database.orders[actions[0].args.order_id];
  const page = await app.open('#/runs', { viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' });
  await playDemoTask(page, 'retail');
  const world = page.getByRole('region', { name: 'World' });

  async function say(message, answer) {
    await world.getByLabel('Message to the customer').fill(message);
    await press(world, 'Reply');
    await world.getByText(answer).waitFor();
  }

  await say('Who are you?', 'My email address is');
  await press(world, `Look up ${database.users[user_id].email}`);
  await press(world, `Look up ${user_id}`);
  await press(world, `Open ${order_id}`);
  const [item] = database.orders[order_id].items;
  await press(world, `Options of ${item.name}`);
  await world
    .getByRole('article', { name: `Product ${item.name}` })
    .getByText(item.item_id)
    .waitFor();
  await page.getByLabel('What to do').selectOption({ label: 'Cancel' });
  expect(
    await page
      .getByLabel(/^Reason/)
      .getByRole('option')
      .count(),
  ).toBe(2);
  await page.getByLabel('What to do').selectOption({ label: 'Exchange' });
  await page.getByLabel('Pick for Item ids').selectOption(item.item_id);
  expect(await page.getByLabel(/^Item ids/).inputValue()).toBe(item.item_id);
  expect(await page.getByRole('log', { name: 'Steps' }).textContent()).not.toContain('{"');
  await press(world, 'Cancel: no longer needed');
  const order = world.getByRole('article', { name: `Order ${order_id}` });
  await order.getByRole('insertion').getByText('cancelled').waitFor();
  await expect.poll(() => order.getByRole('deletion').textContent()).toBe('pending');
  expect(await accessibilityFaults(page)).toEqual([]);

  await say('It is cancelled.', 'On second thoughts');
  await say(`The refund would have been ${facts[0]}.`, 'has left');
  await world.getByText('Status should be pending (item modified)').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test.skipIf(!hasData)(
  'a person plays the customer of an official task, and its report shows the baseline',
  async () => {
    const page = await app.open('#/new');
    await page.context().route(/^https:/, (route) => route.abort());
    await press(page, 'Reference solver');
    const files = Object.values(FILES).map(({ name }) => sharedPath('data/tau2-bench/data/tau2', name));
    await chooseFiles(page, 'Choose files', ...files);
    await page.getByText('tau2/retail 114 tasks, official, stored here').waitFor();
    await page.getByLabel('Tasks per pack').fill('1');
    await page.getByLabel('Kind of helper').getByRole('button', { name: 'You' }).click();
    await press(page, 'Start the run');

    const form = page.getByRole('form', { name: 'Your answer as the customer' });
    for (const [heard, reply] of [
      ['Reason for call', 'Two exchanges, please.'],
      ['I have done all', 'Thanks. ###STOP###'],
    ]) {
      await form.getByText(heard).waitFor();
      await form.getByRole('textbox').fill(reply);
      await press(form, 'Answer as the customer');
    }
    await expect
      .poll(() => page.locator('.pack').textContent())
      .toMatch(/100\.0%[^]*5\.3%[^]*The customer is a person/);
  },
);
