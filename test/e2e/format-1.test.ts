import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { chooseFiles, exportedText, parseLines, press, useApp } from '../support/app.ts';

// What users stored with the first format. These files never change: a later format must still open them whole.

const app = useApp();
const fixture = (name) => path.join(import.meta.dirname, '../fixtures/format-1', name);
const read = (name) => readFileSync(fixture(name), 'utf8');

async function expectTheRun(page) {
  await page.getByRole('link', { name: 'script:replies.json' }).click();
  await page.getByText('n = 2').waitFor();
  expect(parseLines(await exportedText(page))).toMatchObject(parseLines(read('run.jsonl')));
}

test('the database opens whole, with its pack, and its run regrades the same', async () => {
  const page = await app.open('third-party.txt');
  await page.evaluate(
    async ({ version, stores }) => {
      const opening = indexedDB.open('benchtop', version);
      opening.onupgradeneeded = () => {
        for (const [name, { keyPath, records }] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const [key, value] of records)
            store.put(name === 'files' ? new TextEncoder().encode(value) : value, keyPath ? undefined : key);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    JSON.parse(read('database.json')),
  );
  await page.goto(new URL('./#/runs', page.url()).href);
  await expectTheRun(page);
  await press(page, 'Regrade');
  await page.getByText(/No score changed.\s+The stored replies of 2 episodes/).waitFor();
});

test('the run file, the pack and the link open', async () => {
  const page = await app.open(read('link.txt').trim());
  await page.getByText('The answer ["Biscuit"] is right.').waitFor();
  await page.getByRole('link', { name: 'New run' }).click();
  await chooseFiles(page, 'Choose files', fixture('pack.json'));
  await page.getByText('2 tasks, from your file').waitFor();
  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await chooseFiles(page, 'Import run files', fixture('run.jsonl'));
  await expectTheRun(page);
});
