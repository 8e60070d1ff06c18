import { expect, test } from 'vitest';
import { accessibilityFaults, playDemoTask, press, useApp } from '../support/app.ts';

const app = useApp();

async function expectHealthInSight(page) {
  const phone = page.viewportSize();
  await page.setViewportSize({ width: 1280, height: 720 });
  await press(page, 'Present');
  const { y, height } = await page.locator('.numbers').last().boundingBox();
  expect(y + height).toBeLessThanOrEqual(720);
  await press(page, 'Stop presenting');
  await page.setViewportSize(phone);
}

test('a person plays a card game to its end by clicking, on a phone', async () => {
  const page = await app.open('#/runs', { viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' });
  await playDemoTask(page, 'cards');
  const world = page.getByRole('region', { name: 'World' });
  const enemies = world.getByRole('group', { name: 'The greedy opponent' });
  const verdict = page.getByText(/The (player|greedy opponent) won/);
  const guess = world.getByRole('button', { name: 'eel', exact: true });
  const strike = world.getByRole('button', { name: /^Strike enemy/ });

  await guess.waitFor();
  await expect.poll(() => enemies.getByText('unknown').count()).toBe(4);
  expect(await accessibilityFaults(page)).toEqual([]);

  const sizes = await world
    .locator('.fish *')
    .evaluateAll((all) =>
      all.map((each) => parseFloat(each.ownerDocument.defaultView.getComputedStyle(each).fontSize)),
    );
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(12);
  expect((await world.boundingBox()).y).toBeLessThan(370);

  const next = guess.or(strike).or(verdict).first();
  for (let step = 1; !(await verdict.isVisible()); step++) {
    await next.click();
    await page.getByText(`Step ${step} of ${step}`).waitFor();
    await next.waitFor();
    if (step === 4) await expectHealthInSight(page);
  }
  expect(await page.getByRole('log').textContent()).not.toMatch(/not legal|guess_type|Agent/);
  expect(await enemies.getByText('unknown').count()).toBe(0);
  await expect.poll(() => world.getByText('dead').count()).toBeGreaterThanOrEqual(4);
  expect(await accessibilityFaults(page)).toEqual([]);
});
