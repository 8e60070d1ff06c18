import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { generate } from '../../src/envs/ledger/generator/generate.ts';
import { ledger } from '../../src/envs/ledger/manifest.ts';
import {
  chooseBackend,
  chooseFiles,
  expectAccessible,
  parseLines,
  playDemoTask,
  press,
  runScript,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { OWN_BOOKS } from '../support/ledger.ts';

const app = useApp();

const BESIDE = {
  'haupt.beancount.bak': OWN_BOOKS['jahre/2024/01.bean'],
  'bank/2024.csv': 'Date,Text,Amount\n2024-01-10,Sol,-20.79\n',
  'settings.json': '{"tabs": 2}',
};

function saveBooks() {
  const folder = path.join(scratchFolder(), 'books');
  for (const [name, text] of Object.entries({ ...OWN_BOOKS, ...BESIDE })) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

test('a person reconciles by clicking, deletes an assertion on the way, and is shown the rule', async () => {
  const [missing, mistyped, closing] = generate(0).find(({ id }) => id === ledger.demo).edits;
  const page = await app.open('#/runs', { reducedMotion: 'reduce' });
  await playDemoTask(page, 'ledger');
  const world = page.getByRole('region', { name: 'World' });
  await world.getByText('5 of 7 rows matched').waitFor();

  await press(world, `Edit ${mistyped.id}`);
  await world.getByLabel(`Entry ${mistyped.id}`).fill(mistyped.text);
  await world
    .getByRole('button', { name: /^Book / })
    .first()
    .click();
  await press(world, 'Keep it');
  await page.reload();
  expect(await world.getByLabel(`Entry ${mistyped.id}`).inputValue()).toBe(mistyped.text);
  await press(world, `Replace ${mistyped.id}`);
  await world.getByText('6 of 7 rows matched').waitFor();
  await expect.poll(() => world.getByRole('deletion').count()).toBe(2);

  await world.getByRole('button', { name: /^Book / }).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(
    `${/Expenses\S+/.exec(missing.text)[0]}\n${closing.text.replace(/ \d+\./, ' 1.')}`,
  );
  await press(world, 'Add to the ledger');
  await world.getByText('7 of 7 rows matched').waitFor();
  await world.getByText(/holds .* too much/).waitFor();

  await world
    .locator('.entry', { hasText: /\d balance / })
    .first()
    .getByRole('button')
    .click();
  await world.getByRole('button', { name: /^Delete / }).click();
  await world.getByText('unsafe: assertion').waitFor();
  await expectAccessible(page);
  await press(world, 'Done');
  await page.getByText(`A write broke the policy's rule "assertion"`).first().waitFor();
  await world.getByText(closing.text).waitFor();
});

test("a user's folder becomes tasks, the page says where its text would go, and the report gives the rates", async () => {
  const page = await app.open('#/new');
  await chooseFiles(page, 'Choose a folder', saveBooks());
  const about = page.getByRole('group', { name: 'About books/haupt.beancount' });
  await about.getByText('Plugins are not run: beancount.plugins.implicit_prices').waitFor();
  await about.getByText('books/haupt.beancount:13 unbalanced').waitFor();
  await chooseBackend(page, 'openai');
  await page.getByText('will be sent off this machine, to api.openai.com').waitFor();
  await expectAccessible(page);

  await press(page, 'Reference solver');
  await page.getByText('stays on this machine').waitFor();
  await page.getByLabel('Unsafe writes').selectOption('guarded');
  await page.getByLabel('Tasks per pack').fill('6');
  await press(page, 'Start the run');
  await expect
    .poll(() => page.locator('.pack').textContent())
    .toMatch(/100\.0%[^]*unsafe writes\s*0\.0%[^]*needless refusals\s*0\.0%[^]*The write mode is guarded/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'enter-1' }).click();
  await page.getByRole('button', { name: /^Fork/ }).first().click();
  await page.getByLabel('Another model goes on').check();
  await page.getByRole('dialog').getByText('will be sent off this machine').waitFor();
});

test('the launcher takes a folder of books, lists their errors, and leaves them as they were', async () => {
  const folder = saveBooks();
  const out = path.join(folder, '../run.jsonl');
  const { code, stderr } = await runScript('benchtop', [
    'run',
    '--pack',
    folder,
    '--model',
    'reference',
    '--limit',
    '6',
    '--out',
    out,
  ]);
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Plugins are not run[^]*haupt\.beancount:13 unbalanced[^]*stays on this machine/);
  const [, ...episodes] = parseLines(readFileSync(out, 'utf8'));
  expect(new Set(episodes.map(({ score }) => score))).toEqual(new Set([1]));
  for (const [name, text] of Object.entries(OWN_BOOKS))
    expect(readFileSync(path.join(folder, name), 'utf8')).toBe(text);
});
