import { expect, test } from 'vitest';
import { accessibilityFaults, link, playDemoTask, press, useApp } from '../support/app.ts';

const app = useApp();

async function runSql(page, sql) {
  await page.getByLabel('query').fill(sql);
  await page.getByLabel('query').press('Control+Enter');
}

async function finish(page) {
  await press(page, 'Answer');
  await page.getByLabel(/^Answers/).fill('done');
  await press(page, 'Send');
}

test('the reference solver plays live on the opening page, which asks nothing of any other site', async () => {
  const page = await app.open('#/demo/db');
  const origins = new Set();
  page.context().on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.reload();
  await link(page, 'the reference solver, live').click();
  await page.getByText('a script, not a model').waitFor();
  await page.getByText('Passed.').waitFor();
  await expect.poll(() => page.locator('td.changed').count()).toBe(2);
  expect([...origins]).toEqual([new URL(page.url()).origin]);

  await page.getByLabel('Step shown').fill('1');
  await expect.poll(() => page.locator('td.changed').count()).toBe(0);
  await press(page, 'What was sent');
  await expect.poll(() => page.locator('.sent').innerText()).toContain('You work on a MySQL database.');
});

test('a person takes the task, goes on after a reload, and passes', async () => {
  const page = await app.open('#/runs');
  await playDemoTask(page, 'db');
  await runSql(page, "UPDATE products SET price = price * 1.3 WHERE category = 'paint' AND stock < 25");
  await page.getByText('Step 1 of 1').waitFor();
  await page.getByText('your turn').waitFor();
  await page.getByLabel('query').fill('SELECT 1 -- not sent');

  await page.reload();
  await page.getByText('your turn').waitFor();
  await page.getByText('Step 1 of 1').waitFor();
  expect(await page.getByLabel('query').inputValue()).toBe('SELECT 1 -- not sent');
  await finish(page);
  await page.getByText('Passed.').waitFor();
});

test('a failed write shows the differing cells, and markup stays text', async () => {
  const page = await app.open('#/runs');
  await playDemoTask(page, 'db');
  await runSql(page, "UPDATE products SET name = '<img src=x onerror=alert(1)>' WHERE id = 1");
  await page.getByText('Step 1 of 1').waitFor();
  await finish(page);
  await expect
    .poll(() => page.locator('.verdict').innerText())
    .toContain('name is "<img src=x onerror=alert(1)>" instead of "Gesso"');
  await expect
    .poll(() => page.getByLabel('Differences in products').locator('td.changed').first().innerText())
    .toBe('<img src=x onerror=alert(1)>\nwanted: Gesso');
  expect(await page.locator('main img').count()).toBe(0);
});

test.each([
  ['light', 1280],
  ['dark', 360],
])('every page is accessible in the %s theme at %i px', async (colorScheme, width) => {
  const page = await app.open('#/demo/db', { colorScheme, viewport: { width, height: 800 } });
  const expectNoFaults = async (landmark) => {
    await landmark.first().waitFor();
    expect(await accessibilityFaults(page), page.url()).toEqual([]);
  };
  await expectNoFaults(page.locator('table'));

  await press(page, 'Try it yourself');
  await expectNoFaults(page.getByLabel('query'));
  await finish(page);
  await expectNoFaults(page.getByText('Failed.'));
  await page.getByRole('link', { name: 'The whole run' }).click();
  await expectNoFaults(page.getByText('How episodes ended'));
  await page.getByRole('link', { name: 'Runs' }).click();
  await expectNoFaults(page.getByText('1 completed'));
  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByText('Edit the agent').click();
  await expectNoFaults(page.getByLabel('Instructions'));
});
