import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { link, press, useApp, withResolvers } from '../support/app.ts';

const app = useApp();

const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true }).last();

async function centreOf(control: Locator): Promise<[number, number]> {
  await control.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** Each press is given its time, so that a busy machine cannot turn a double press into two. */
const TWICE: Record<string, (control: Locator) => Promise<void>> = {
  mouse: (control) => control.dblclick(),
  async finger(control) {
    const [x, y] = await centreOf(control);
    const session = await control.page().context().newCDPSession(control.page());
    const start = Date.now() / 1000;
    for (const [index, type] of (['touchStart', 'touchEnd', 'touchStart', 'touchEnd'] as const).entries()) {
      const touchPoints = type === 'touchStart' ? [{ x: x + index, y }] : [];
      await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + index * 0.06 });
    }
  },
  async Enter(control) {
    await control.focus();
    const session = await control.page().context().newCDPSession(control.page());
    const start = Date.now() / 1000;
    for (const [index, type] of (['keyDown', 'keyUp', 'keyDown', 'keyUp'] as const).entries()) {
      const key = { key: 'Enter', text: '\r', windowsVirtualKeyCode: 13 };
      await session.send('Input.dispatchKeyEvent', { type, ...key, timestamp: start + index * 0.06 });
    }
  },
};

const storedRuns = (page: Page): Promise<number> =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open('benchtop').onsuccess = ({ target: { result } }) => {
      result.transaction('runs').objectStore('runs').count().onsuccess = ({ target }) => resolve(target.result);
      result.close();
    };
  })`);

test.each(Object.entries(TWICE))('a double press by %s acts once, and steps twice', async (_, twice) => {
  const page = await app.open('#/new', { hasTouch: true, viewport: { width: 1280, height: 800 } });
  await press(page, 'Reference solver');
  await page.getByLabel('Tasks per pack').fill('1');
  await twice(button(page, 'Start the run'));
  await page.locator('a[href*="/db/"]').first().click();
  await page.getByText('Passed.').waitFor();
  expect(await storedRuns(page)).toBe(1);

  const slider = page.getByLabel('Step shown');
  const last = Number(await slider.inputValue());
  await twice(button(page, 'Step back'));
  await expect.poll(() => slider.inputValue()).toBe(String(last - 2));
  await slider.fill(String(last));

  await page.keyboard.press('Tab');
  await twice(button(page, 'Fork at step 1'));
  await page.getByLabel('I take over').focus();
  await page.keyboard.press('Tab');
  await twice(button(page, 'Start the fork'));
  await page.getByText('your turn').waitFor();
  expect(await storedRuns(page)).toBe(2);

  await page.goto(new URL('#/', page.url()).href);
  await page.getByRole('heading', { name: /^See what/ }).waitFor();
  await page.keyboard.press('Tab');
  await twice(button(page, 'Take over and do better'));
  await page.getByText('your turn').waitFor();
  expect(await storedRuns(page)).toBe(3);
});

test('the second click reaches no button of any page, nor what has appeared in its place', async () => {
  const page = await app.open();
  // The clicks are counted and kept from the page, so that every control stays where it is.
  await page.evaluate(`document.addEventListener('click', (event) => {
    globalThis.clicks++;
    event.preventDefault();
    event.stopPropagation();
  }, true)`);
  async function clicksOn(control: Locator): Promise<number> {
    await page.evaluate('globalThis.clicks = 0');
    await control.dblclick();
    return page.evaluate('clicks');
  }
  let tried = 0;
  for (const address of ['#/new', '#/quick', '#/runs', '#/storage', '#/classroom']) {
    const earlier = await page.locator('main h1').elementHandle();
    await page.goto(new URL(address, page.url()).href);
    await earlier.waitForElementState('hidden');
    await page.locator('main h1').waitFor();
    const once = page.locator(
      'main :is(button:enabled, a.button):not([aria-pressed], [aria-expanded], [data-repeats]):visible',
    );
    for (const control of await once.all()) {
      expect(await clicksOn(control), await control.innerText()).toBe(1);
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(8);

  await page.goto(new URL('#/new', page.url()).href);
  expect(await clicksOn(button(page, 'Reference solver'))).toBe(2);
  const box = page.getByRole('checkbox').first();
  expect(await clicksOn(box)).toBe(2);
  await button(page, 'Start the run').click();
  await page.evaluate('globalThis.clicks = 0');
  await page.mouse.move(...(await centreOf(box)));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.evaluate('clicks')).toBe(0);
});

test('a task that is left while it opens does not pull the visitor back', async () => {
  const page = await app.open();
  await press(page, 'Pause');
  const held = withResolvers();
  await page.route('**/try-task-*.js', (route) => held.promise.then(() => route.continue()));
  await press(page, 'Try it yourself');
  await link(page, 'Database').click();
  await page.getByRole('heading', { name: /^SmolLM2/ }).waitFor();
  held.resolve();
  await expect.poll(() => page.evaluate('indexedDB.databases()')).not.toEqual([]);
  // A run is stored at the moment that it begins.
  await expect.poll(() => storedRuns(page)).toBe(1);
  await press(page, 'Step back');
  expect(new URL(page.url()).hash).toBe('#/demo/db');
});

test.each([
  ['Take over and do better', 'Opening the task…'],
  ['Try it yourself', 'Opening a task…'],
])('while %s is slow, it says so and takes no second press', async (name, busy) => {
  const page = await app.open('', { serviceWorkers: 'block' });
  await press(page, 'Pause');
  let release = (): void => undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => held.then(() => route.continue()));
  await button(page, name).click();
  expect(await button(page, busy).isDisabled()).toBe(true);
  release();
  await page.getByText('your turn').waitFor();
  expect(await storedRuns(page)).toBe(1);
});
