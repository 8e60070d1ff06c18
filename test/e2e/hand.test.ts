import { expect, test } from 'vitest';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { accessibilityFaults, link, playDemoTask, press, useApp } from '../support/app.ts';

const app = useApp();

/** Opens an environment's task. Between `hold()` and `release()` the page's messages to its workers wait, so a world is busy. */
async function tryOut(env, options) {
  const page = await app.open('#/runs', options);
  await page.evaluate(`{
    let held;
    for (const { prototype } of [Worker, MessagePort]) {
      const post = prototype.postMessage;
      prototype.postMessage = function (...given) {
        held ? held.push(() => post.apply(this, given)) : post.apply(this, given);
      };
    }
    globalThis.hold = () => void (held = []);
    globalThis.release = () => ([held, globalThis.due] = [undefined, held], due.forEach((send) => send()));
  }`);
  await playDemoTask(page, env);
  await page.getByText('your turn').waitFor();
  return page;
}

const ownMoves = (page) => page.locator('.bubble.agent > .body > pre').allTextContents();

test('commands and an answer that are typed while the shell is busy are played in order', async () => {
  const page = await tryOut('os');
  await page.evaluate('hold()');
  await page.getByRole('textbox', { name: 'Terminal' }).focus();
  await page.keyboard.type('echo a\necho a\n');
  await page.getByLabel(/^Answer/).fill('7');
  await press(page, 'Send');
  expect(await page.evaluate('document.activeElement.tagName')).toBe('TEXTAREA');
  await page.getByRole('textbox', { name: 'Terminal' }).focus();
  await page.keyboard.type('echo late\n');
  await page.getByText('working…').waitFor();
  await page.getByText('Playing: Run bash: echo a').waitFor();
  await page.getByText('Waiting to be played: Run bash: echo a · Answer: 7 · Run bash: echo late').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.evaluate('release()');
  await page.getByText('Not played, as the task had ended: Run bash: echo late').waitFor();
  expect(await ownMoves(page)).toEqual(['Run bash: echo a', 'Run bash: echo a', 'Answer: 7']);
  expect(await page.locator('.bubble.agent > .label').allTextContents()).toEqual(['You', 'You', 'You']);
});

test('a second click on a busy world is refused aloud, and the first outlasts a reload', async () => {
  const page = await tryOut('household');
  await page.evaluate('hold()');
  await page.getByRole('button', { name: 'look', exact: true }).dblclick();
  expect(await page.getByText('That click was not played.').count()).toBe(0);
  await press(page, 'inventory');
  await page.getByText('That click was not played.').waitFor();

  await page.reload();
  await page.getByText('Step 1 of 1').waitFor();
  await page.getByText('your turn').waitFor();
  expect(await ownMoves(page)).toEqual(['Act: look']);

  // The second click of a double click comes after the first has been played.
  await press(page, 'inventory');
  await page.getByText('Step 2 of 2').waitFor();
  await page.getByText('your turn').waitFor();
  await page.getByRole('button', { name: 'inventory', exact: true }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, 'Give up');
  await page.getByText('The player gave up.').waitFor();
  expect(await ownMoves(page)).toEqual(['Act: look', 'Act: inventory', 'Gave up']);
});

test('a blank move is refused, a move leads back to the end, and no waiting move goes unlisted', async () => {
  const page = await tryOut('db');
  async function send(...queries) {
    for (const query of queries) {
      await page.getByLabel('Query').fill(query);
      await page.getByLabel('Query').press('Control+Enter');
    }
  }
  await send('SELECT 1');
  await page.getByText('Step 1 of 1').waitFor();
  await send(' ');
  await page.getByText('Nothing was sent. Fill in “Query” first.').waitFor();
  await page.getByRole('slider').fill('0');
  await send('SELECT 2');
  await page.getByText('Step 2 of 2').waitFor();

  await page.evaluate('hold()');
  await send('SELECT 3', 'SELECT 4');
  const left = page.url();
  const said = page.getByRole('button', { name: 'Next task' }).evaluate(async (button) => {
    button.click();
    await Promise.resolve();
    return button.disabled && button.ownerDocument.body.textContent.includes('opening the next task…');
  });
  await page.waitForURL((url) => url.href !== left);
  expect(await said).toBe(true);
  await page.goBack();
  await page.getByText('Paused.').waitFor();
  await page.getByText(/Waiting to be played:.*SELECT 3.*SELECT 4/).waitFor();
  await press(page, 'Take back');
  await page.evaluate('release()');
  await press(page, 'Go on playing');
  await page.getByText('your turn').waitFor();

  await page.evaluate('hold()');
  await send('SELECT 5', 'SELECT 6');
  await press(page, 'Give up');
  await page.evaluate('release()');
  await page.getByText('The player gave up.').waitFor();
  await page.getByText('Not played, as you gave up: Run SQL: SELECT 6').waitFor();
  expect(await ownMoves(page)).toEqual([...[1, 2, 5].map((n) => `Run SQL: SELECT ${n}`), 'Gave up']);
  expect(await page.getByRole('region', { name: 'Why it failed' }).count()).toBe(0);
});

test('each environment starts at level 1, shows its world, rules and limit at once on a phone, and can be given up', async () => {
  const page = await app.open('', { viewport: { width: 390, height: 720 }, reducedMotion: 'reduce' });
  for (const { title } of MANIFESTS) {
    await link(page, title).click();
    await page.locator('[aria-current]', { hasText: title }).waitFor();
    await press(page, 'Try it yourself');
    await page.getByText(/ · level 1\b/).waitFor();
    await page.getByText(/^(\d+) of \1 steps left$/).waitFor();
    expect((await page.getByRole('region', { name: 'The rules' }).innerText()).length, title).toBeGreaterThan(
      80,
    );
    expect((await page.getByRole('region', { name: 'World' }).boundingBox()).y, title).toBeLessThan(400);
    await page
      .getByLabel('Your move')
      .getByText(/^\d+ steps left$/)
      .waitFor();
    await press(page, 'Give up');
    await page.getByText('The player gave up.').waitFor();
    expect(await ownMoves(page), title).toEqual(['Gave up']);
    await page.getByRole('button', { name: 'Next task' }).waitFor();
    await page.evaluate("location.hash = '#/'");
  }
});

test('a run with "You" leads to its tasks, warns of the last step, and goes on to the next', async () => {
  const page = await app.open('#/new');
  await page.getByRole('button', { name: 'You', exact: true }).first().click();
  await page.getByLabel('Tasks per pack').fill('2');
  await press(page, 'Start the run');
  await page.getByText('your turn').waitFor();
  const heading = page.getByRole('heading', { level: 1 });
  const first = await heading.innerText();
  const limit = parseInt(await page.getByText('steps left').innerText());
  for (let step = 1; step < limit; step++) {
    await page.getByLabel('Query').fill(`SELECT ${step}`);
    await press(page, 'Send');
  }
  await page.getByText('One step is left.').waitFor();
  await press(page, 'Give up');
  await link(page, 'Next task').click();
  await page.getByText('your turn').waitFor();
  const second = await heading.innerText();
  await press(page, 'Give up');
  await page.getByText('The player gave up.').waitFor();
  await press(page, 'Next task');
  await page.getByText('your turn').waitFor();
  expect(new Set([first, second, await heading.innerText()]).size).toBe(3);
});
