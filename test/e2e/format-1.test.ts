import { readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import {
  chooseFiles,
  exportedText,
  parseLines,
  press,
  savedFile,
  shownAddress,
  useApp,
} from '../support/app.ts';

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

/** Opens an address in a browser whose `localStorage` holds what a fixture does. */
async function openWithStorage(name, address) {
  const page = await app.open('third-party.txt');
  await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(read(name)));
  await page.goto(new URL(address, page.url()).href);
  return page;
}

async function expectTheDraft(page) {
  await page.evaluate(() => (location.hash = '#/classroom/write'));
  await expect.poll(() => page.getByLabel(/^Question/).inputValue()).toBe('How old is Biscuit?');
  await press(page, 'Shell: a script and a check');
  expect(await page.getByLabel(/^Set-up script/).inputValue()).toBe('touch a.tmp b.tmp notes.txt');
  await press(page, 'Database: a CSV and questions');
  const [, pack] = await savedFile(page, 'Export the pack');
  expect(JSON.parse(pack).tasks).toMatchObject([
    {
      tables: [
        {
          rows: [
            ['Biscuit', '9'],
            ['Mochi', '4'],
          ],
        },
      ],
      check: { answers: ['9'] },
    },
  ]);
  await page.getByRole('link', { name: 'make an assignment' }).click();
  await press(page, 'Week 1');
  expect(await shownAddress(page)).toBe(read('assignment-link.txt').trim());
}

async function expectTheOwnPack(page) {
  await page.evaluate(() => (location.hash = '#/classroom/assign'));
  await page.getByRole('combobox').selectOption('my-tasks');
  await page.getByLabel('How old is Biscuit?').waitFor();
}

async function gradebookRows(page, file) {
  await page.evaluate(() => (location.hash = '#/classroom/gradebook'));
  await chooseFiles(page, 'Choose hand-ins', file);
  const [, csv] = await savedFile(page, 'Download CSV');
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
}

const MARKS = {
  name: 'Student A',
  'task 1 (db price-1)': '1',
  'task 2 (os count-files)': '1',
  'task 3 (kg capital-1)': '0',
  // The puzzles' host has changed since, so this attempt is kept and flagged, and neither it nor the total gets a mark.
  'task 4 (puzzles cold-keys)': '',
  'task 5 (household place-1)': '1',
  'task 6 (shop named-1)': '1',
  'task 7 (browse mail-star)': '1',
  'task 8 (toolbox memo-room)': '1',
  'task 9 (ledger enter-1)': '1',
  'task 10 (my-tasks task-1)': '1',
  total: '',
  'tasks finished': '10',
  flags: expect.stringMatching(/^[^.]*4[^.]*another version of this task\. The file says 100\.0%\.$/),
  'What was hard?': 'The graph.',
};

test("the backup restores its run, its packs and the teacher's draft", async () => {
  const page = await app.open('#/storage');
  await chooseFiles(page, 'Restore a backup', fixture('backup.bundle'));
  await page.getByText('Restored 1 run from backup.bundle.', { exact: true }).waitFor();
  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await expectTheRun(page);
  await press(page, 'Regrade');
  await page.getByText(/No score changed.\s+The stored replies of 2 episodes/).waitFor();
  await expectTheOwnPack(page);
  await expectTheDraft(page);
});

test("the kit gives its pack, and the app's files come from the host", async () => {
  // The fixture is a kit without the 2.8 MB of its app, which no later build could use. Zeros stand in for those.
  const [header, rest] = read('kit-without-app.bundle').split(/(?<=\n)/);
  const appFiles = JSON.parse(header).entries.filter(({ kind }) => kind === 'app');
  const kit = [Buffer.from(header), ...appFiles.map(({ bytes }) => Buffer.alloc(bytes)), Buffer.from(rest)];
  const page = await app.open('#/storage', { serviceWorkers: 'allow' });
  await chooseFiles(page, 'Import a kit', ['benchtop.kit', Buffer.concat(kit)]);
  await page.getByText('The kit is in, and this machine is ready for class.').waitFor();
  await page.getByText(`${appFiles.length} files of the app did not match this version`).waitFor();
  await page.getByRole('checkbox', { name: /^Database.*kept/ }).waitFor();
  await expectTheOwnPack(page);
});

test("the teacher's draft opens, and the hand-in for the assignment is marked with its true scores", async () => {
  const page = await openWithStorage('teacher-storage.json', './#/classroom');
  await expectTheDraft(page);
  expect(await gradebookRows(page, fixture('hand-in.json'))).toMatchObject([MARKS]);
  await page.getByText('1 hand-in came from another version of Benchtop').waitFor();
  expect(await page.getByText('not one that was made in this browser').count()).toBe(0);
});

test('the assignment opens from its file, with all its tasks', async () => {
  const page = await app.open('#/classroom');
  await page.locator('input[type=file]').first().setInputFiles(fixture('assignment.json'));
  await page.getByText('Look before you answer.').waitFor();
  expect(new URL(page.url()).hash).toBe(read('assignment-link.txt').trim());
  await page.getByLabel('Your full name').fill('Student B');
  await press(page, 'Begin');
  await press(page, 'Task 10');
  await page.getByText('How old is Biscuit?').waitFor();
  await page.getByLabel('What was hard?').waitFor();
});

test("the assignment's link finds the student's work, and the attempt that was begun can be finished", async () => {
  const page = await openWithStorage('student-storage.json', `./${read('assignment-link.txt').trim()}`);
  await page.getByRole('button', { name: /^Task 3\b/ }).click();
  await press(page, 'Go on');
  for (const reply of [
    'Action: get_neighbors(Dominican Republic, place.country.capital)',
    'Final Answer: #0',
  ]) {
    const form = page.getByRole('form', { name: 'Your move' });
    await press(form, 'Write the reply yourself');
    await form.getByRole('textbox').fill(reply);
    await press(form, 'Send');
  }
  await page.getByText('1 attempt left').waitFor();
  const handIn = await savedFile(page, 'Save the hand-in file');
  expect(await gradebookRows(page, handIn)).toMatchObject([{ ...MARKS, 'task 3 (kg capital-1)': '1' }]);
});
