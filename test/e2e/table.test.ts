import { expect, test } from 'vitest';
import { forkAt } from '../../src/run/fork.ts';
import {
  chooseFiles,
  expectAccessible,
  exportedText,
  parseLines,
  press,
  savedFile,
  useApp,
} from '../support/app.ts';
import { episodesOf, fileOf, passes, scored } from '../support/scored.ts';

const app = useApp();

async function openWith(...parts) {
  const page = await app.open('#/runs');
  await chooseFiles(page, 'Import run files', ...parts.map(fileOf));
  await page.getByText('Imported').first().waitFor();
  return page;
}

const goTo = (page, hash) => page.evaluate((address) => (location.hash = address), hash);

/** The words in tables that are split over two lines, other than at a hyphen or a slash. */
function brokenWords() {
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  const broken = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.parentElement.closest('table')) continue;
    for (const { 0: word, index } of node.data.matchAll(/[^\s/-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}

test('a clean run, its noisy twin and another model share one table, which fits a phone and travels', async () => {
  const costing = (input) => ({ each: { usage: { input, output: 50 }, ms: input } });
  const parts = [
    scored('openai:qwen2.5-7b-instruct', passes(16, 20), costing(2000)),
    scored('openai:qwen2.5-7b-instruct', passes(7, 20), { noise: ['underspecified'], ...costing(2600) }),
    scored('ollama:llama3.2', passes(13, 20), { name: '<b>small</b>', ...costing(900) }),
  ];
  const page = await openWith(...parts);
  await goTo(page, `#/compare/${parts.map(({ run }) => run.id).join('/')}`);
  const rows = page.getByLabel('Table of results').locator('tbody tr');
  await expect
    .poll(() => rows.allInnerTexts())
    .toEqual([
      expect.stringMatching(/instruct, clean\s*leader[^]*80\.0%[^]*2,050\s+2 s/),
      expect.stringMatching(/<b>small<\/b>\s*too close to call[^]*65\.0%/),
      expect.stringMatching(/instruct, underspecified\s*behind[^]*35\.0%/),
    ]);
  await page.getByLabel('Noise').getByText('−45.0').waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/also differ|McNemar/);
  await page.getByText('One against another').click();
  await page.getByText('Exact McNemar test, p = 0.004').last().waitFor();
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(brokenWords)).toEqual([]);

  await press(page, 'Share the table');
  expect((await savedFile(page, 'Markdown'))[1]).toContain(
    '| 65.0% | 43.3 to 81.9 | 20 tasks | too close to call |',
  );
  const [, png] = await savedFile(page, 'PNG card', null);
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1200]);
  const [, html] = await savedFile(page, 'HTML file');
  const saved = await page.context().newPage();
  await saved.setContent(html);
  await saved.getByRole('cell', { name: '<b>small</b>' }).waitFor();
  expect(await saved.locator('circle').count()).toBe(6);
});

test('a run is renamed, is exported with its forks, and takes them along when it is removed for good', async () => {
  const parent = scored('openai:m', passes(1, 4));
  const { run } = forkAt(parent.run, episodesOf(parent)[0], 0, { reply: { text: 'Mine.' } });
  const page = await openWith(parent, { run, played: parent.played.slice(0, 1) });
  await press(page, 'Rename the run of openai:m');
  await page.getByLabel('Name', { exact: true }).fill('first try');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'first try (openai:m)' }).waitFor();
  await page.reload();
  await page.getByRole('link', { name: 'first try (openai:m)' }).click();
  const [header] = parseLines(await exportedText(page));
  expect(header.forks.map((text) => parseLines(text)[0].id)).toEqual([run.id]);

  await page.goBack();
  await press(page, 'Delete the run of first try (openai:m)');
  await page.getByText('Recently deleted').click();
  await press(page, 'Remove for good');
  await page.getByText('and its 1 fork. It cannot be undone.').waitFor();
  await press(page, 'Cancel');
  await press(page, 'Remove for good');
  await press(page, 'Remove it');
  await page.getByText('Recently deleted').waitFor({ state: 'detached' });
  await page.reload();
  await page.getByText('There are no runs yet.').waitFor();
});

test("a take-over of the demo is listed as a person's fork, with no score", async () => {
  const page = await app.open();
  await press(page, 'Take over and do better');
  await page.getByText('your turn').waitFor();
  await goTo(page, '#/runs');
  const row = page.locator('main').getByRole('listitem');
  await row.getByText('running').waitFor();
  expect(await row.innerText()).toMatch(/played by hand\s*fork at step \d/);
  expect(await row.innerText()).not.toMatch(/quick|%|n = /);
});
