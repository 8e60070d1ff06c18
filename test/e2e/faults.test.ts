import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBrowser, QUIET_FLAGS } from '../../src/cli/browser.ts';
import {
  chooseFiles,
  expectAccessible,
  exportedText,
  nameModel,
  parseLines,
  press,
  savedFile,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { answer, jsonl, operation, QUESTION } from '../support/db.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';
import { startStaticHost } from '../support/static-host.ts';

const app = useApp(['--host-resolver-rules=MAP school.test 127.0.0.1']);

const TASKS = 3;
const STEPS = 4;
const FILE = jsonl(
  ...Array.from({ length: TASKS }, (_, index) => ({ ...QUESTION, description: `Question ${index}?` })),
);

/** Names a request by its task and step. */
const placeOf = ({ body: { messages } }) =>
  `${/Question (\d)/.exec(JSON.stringify(messages))[1]}.${(messages.length - 3) / 2}`;

/** Starts a run whose model looks three times and answers. `before` sees each request's place, and may answer in its stead. */
async function startRun(page, before = () => undefined) {
  const server = await startChatServer(async (request) => {
    const place = placeOf(request);
    return (
      (await before(place)) ??
      chatAnswer(place.endsWith(`.${STEPS - 1}`) ? answer('["2"]') : operation(`SELECT '${place}'`))
    );
  });
  onTestFinished(() => server.close());
  await nameModel(page, server, 'mock');
  await chooseFiles(page, 'Choose files', ['tasks.jsonl', FILE]);
  await page.getByText(`${TASKS} tasks, from your file`).waitFor();
  await press(page, 'Start the run');
  return () => server.posts().map(placeOf);
}

const stepsIn = (text) =>
  parseLines(text)
    .slice(1)
    .map(({ score, steps }) => [score, steps.length]);
const repeated = (places) => places.filter((place, index) => places.indexOf(place) < index);

async function expectWhole(page) {
  await page.getByRole('button', { name: `Passed ${TASKS}`, exact: true }).waitFor();
  expect(stepsIn(await exportedText(page))).toEqual(Array(TASKS).fill([1, STEPS]));
}

async function openProfile(folder, address) {
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: ensureBrowser(),
    args: QUIET_FLAGS,
  });
  onTestFinished(() => context.close());
  // A service worker shares the tab's process, and would be killed at a random point of its start.
  await context.addInitScript('delete Navigator.prototype.serviceWorker');
  const [page] = context.pages();
  await page.goto(address);
  return page;
}

test('a tab that is killed in the middle of a write loses only the step that it was writing', async () => {
  const [host, folder] = [await startStaticHost(), scratchFolder()];
  const page = await openProfile(folder, `${host.url}#/new`);
  // The page hangs with the step half written: the result is put, and the step is not.
  await page.evaluate(`{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.reply?.text.includes("'1.2'")) for (console.log('hanging'); ; );
      return put.call(this, value, key);
    };
  }`);
  const hanging = page.waitForEvent('console', (message) => message.text() === 'hanging');
  const session = await page.context().newCDPSession(page);
  const asked = await startRun(page);
  await hanging;
  const address = page.url();
  void session.send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');

  const next = await page.context().newPage();
  await next.goto(address);
  await next.getByText('1 of 3 episodes are done').waitFor();
  expect(stepsIn(await exportedText(next))).toEqual([
    [1, STEPS],
    [null, 2],
  ]);
  await press(next, 'Resume');
  await expectWhole(next);
  expect(repeated(asked())).toEqual(['1.2']);
});

test("a worker's crash is an error of that episode alone, which resumes with all its finished steps", async () => {
  const page = await app.open('#/new', {}, ['A fault in the worker']);
  const asked = await startRun(page, async (place) => {
    if (place !== '1.2' || asked().filter((other) => other === place).length > 1) return;
    // The model's answer is held back until the page has noticed each crash and ended that worker.
    for (const worker of page.workers().filter((worker) => /\/world-[\w-]+\.js$/.test(worker.url()))) {
      const ended = new Promise((resolve) => worker.once('close', resolve));
      worker
        .evaluate("setTimeout(() => { throw new Error('A fault in the worker'); })")
        .catch(() => undefined);
      await ended;
    }
  });
  await page.getByText(/worker crashed/).waitFor();
  await press(page, 'Resume');
  await expectWhole(page);
  expect(repeated(asked())).toEqual(['1.2']);
});

test('with storage full the page says so, the results can be exported, and nothing is asked twice', async () => {
  const page = await app.open('#/new');
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  // Chromium looks at the quota only now and then, so the limit is there from the start, and one reply is too large for it.
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1e6 });
  const padding = Array.from({ length: 3e5 }, () => Math.random().toString(36).slice(2)).join('');
  const asked = await startRun(page, (place) =>
    place === '1.1'
      ? {
          events: [
            {
              choices: [
                {
                  delta: { reasoning_content: padding, content: operation('SELECT 1') },
                  finish_reason: 'stop',
                },
              ],
            },
            '[DONE]',
          ],
        }
      : undefined,
  );
  await page.getByLabel('Not saved').getByText('storage is full').waitFor();
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  expect(stepsIn(await exportedText(page))).toEqual([
    [1, STEPS],
    [null, 3],
  ]);
  await expectAccessible(page);

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await press(page, 'Try to save again');
  await page.getByLabel('Not saved').waitFor({ state: 'detached' });
  await page.reload();
  await press(page, 'Resume');
  await expectWhole(page);
  expect(repeated(asked())).toEqual([]);
});

test('with storage denied a run still plays, never shows as saved, and its backup restores elsewhere', async () => {
  const [host, folder] = [await startStaticHost(), scratchFolder()];

  mkdirSync(`${folder}/Default`);
  writeFileSync(
    `${folder}/Default/Preferences`,
    JSON.stringify({ profile: { default_content_setting_values: { cookies: 2 } } }),
  );
  const page = await openProfile(folder, `${host.url}#/new`);
  await startRun(page);
  await expectWhole(page);
  await page.getByLabel('Not saved').getByText('does not let the page store anything').waitFor();
  const [, backup] = await savedFile(page, 'Back up everything', null);

  const elsewhere = await app.open('#/storage');
  await chooseFiles(elsewhere, 'Restore a backup', ['cut.backup', backup.subarray(0, -20)]);
  await elsewhere.getByText(/cut.backup is cut off/).waitFor();
  await chooseFiles(elsewhere, 'Restore a backup', ['whole.backup', backup]);
  await elsewhere.getByText('Restored 1 run from whole.backup.').waitFor();
  await elsewhere.getByRole('link', { name: 'Runs' }).click();
  await elsewhere.getByRole('link', { name: 'openai:mock' }).click();
  await expectWhole(elsewhere);
  await press(elsewhere, 'Regrade');
  await elsewhere.getByText('No score changed.').waitFor();
});

test.each(['url', 'lanUrl'])(
  'a second tab cannot play a run that is in play, and can once the first is closed (%s)',
  async (address) => {
    const page = await app.open(`${(await startStaticHost())[address]}#/new`);
    let holding = true;
    const asked = await startRun(page, (place) =>
      holding && place === '1.2' ? { ending: 'stall' } : undefined,
    );
    await expect.poll(asked).toContain('1.2');
    holding = false;
    const second = await page.context().newPage();
    await second.goto(page.url());
    await press(second, 'Resume');
    await second.getByText('This run is being played in another tab.').waitFor();
    await page.close();
    // The browser frees a closed tab's locks a moment later.
    await expect
      .poll(() => second.evaluate('navigator.locks?.query().then(({ held }) => JSON.stringify(held)) ?? ""'))
      .not.toContain('"run ');
    await press(second, 'Resume');
    await expectWhole(second);
    expect(repeated(asked())).toEqual(['1.2']);
  },
);

test("a newer version's database is left as it is, even when it comes in the middle of a run", async () => {
  const page = await app.open('#/new');
  const other = await page.context().newPage();
  await other.goto(new URL('third-party.txt', page.url()).href);
  const countSteps = `new Promise((resolve) => {
    indexedDB.open('benchtop', 99).onsuccess = ({ target: { result } }) => {
      result.transaction('steps').objectStore('steps').count().onsuccess = ({ target }) => resolve(target.result);
      result.close();
    };
  })`;
  let stored;
  await startRun(page, async (place) => {
    if (place === '1.2') stored = await other.evaluate(countSteps);
  });
  await page.getByLabel('Not saved').getByText('A newer Benchtop').waitFor();
  await page.getByRole('button', { name: `Passed ${TASKS}`, exact: true }).waitFor();
  expect([stored, await other.evaluate(countSteps)]).toEqual([STEPS + 2, STEPS + 2]);
  expect(stepsIn(await exportedText(page))).toEqual([
    [1, STEPS],
    [1, STEPS],
  ]);
});
