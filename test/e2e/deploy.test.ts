import { expect, onTestFinished, test } from 'vitest';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { CACHE, FILE_LIST_META } from '../../src/offline/file-list.ts';
import { chooseBackend, chooseFiles, expectAccessible, press, savedFile, useApp } from '../support/app.ts';
import { jsonl, QUESTION } from '../support/db.ts';
import { startMockServer } from '../support/mock-server.ts';
import { startStaticHost } from '../support/static-host.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

// A name that is not localhost makes a page on loopback as insecure as one on a LAN.
const app = useApp(['--host-resolver-rules=MAP school.test 127.0.0.1'], { whole: true });

/** Has the reference solver play one task of each environment, by `act` on each control. */
async function playEach(page, act = (control) => control.click()) {
  await act(page.getByRole('link', { name: 'New run' }));
  await act(page.getByRole('button', { name: 'Reference solver' }));
  for (const { id } of MANIFESTS.filter(({ id }) => id !== 'db'))
    await act(page.getByRole('checkbox', { name: new RegExp(`^${id} `) }));
  await page.getByLabel('Tasks per pack').fill('1');
  await act(page.getByRole('button', { name: 'Start the run' }));
  await page
    .getByRole('button', { name: `Passed ${MANIFESTS.length}`, exact: true })
    .waitFor({ timeout: 100_000 });
}

async function prepareForClass(page) {
  await press(page, 'Prepare for class');
  await page.getByText('Ready for class.').waitFor({ timeout: 90_000 });
}

test('under a sub-path with no headers it is prepared for class, and then plays and shows every environment with no host and no timers', async () => {
  const host = await startStaticHost();
  const page = await app.open(`${host.url}#/storage`);
  const origins = new Set();
  page
    .context()
    .on('request', (request) => /^http/.test(request.url()) && origins.add(new URL(request.url()).origin));
  expect(await page.evaluate('crossOriginIsolated')).toBe(false);
  await page.getByText(/Database\s+[12] MB/).waitFor();
  await expectAccessible(page);
  await prepareForClass(page);
  expect(
    host.requests.filter(
      (name) => /wllama|webllm-.*\.js|outside/.test(name) && !/webllm-(models|cache)/.test(name),
    ),
  ).toEqual([]);

  await host.stop();
  await page.reload();
  expect(await page.evaluate('crossOriginIsolated')).toBe(true);
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  // A run must need neither timers nor frames, which a background tab hardly gets.
  await page.evaluate(
    'globalThis.setTimeout = globalThis.setInterval = globalThis.requestAnimationFrame = () => 0',
  );
  await playEach(page);
  await page.getByLabel('Episodes').getByRole('link').first().click();
  for (const [index] of MANIFESTS.entries()) {
    await page.getByLabel('World', { exact: true }).locator('*').first().waitFor();
    expect(await page.getByLabel('World', { exact: true }).innerText()).not.toMatch(
      /did not load|cannot be drawn/,
    );
    if (index + 1 < MANIFESTS.length) await page.getByRole('link', { name: 'Next', exact: true }).click();
  }
  expect([...origins]).toEqual([new URL(host.url).origin]);
});

test("a kit brings the app, a pack and a model to another machine, and never code that is not the build's", async () => {
  const hub = await startMockServer(
    { '/tiny.gguf': { text: new Uint8Array(await tinyGguf().arrayBuffer()) } },
    { methods: 'GET, HEAD' },
  );
  onTestFinished(() => hub.close());
  async function loadModel(page) {
    await chooseBackend(page, 'gguf');
    await page.getByLabel(/URL/).fill(`${hub.url}/tiny.gguf`);
    await press(page, 'Load the model');
    await page.getByText(/Tiny/).waitFor();
  }
  const host = await startStaticHost();
  const teacher = await app.open(`${host.url}#/new`);
  await chooseFiles(teacher, 'Choose files', ['pets.jsonl', jsonl(QUESTION)]);
  await loadModel(teacher);
  await teacher.getByRole('link', { name: 'Offline and backup' }).click();
  for (const { title } of MANIFESTS)
    await teacher.getByRole('checkbox', { name: new RegExp(`^${title}`) }).uncheck();
  await teacher.getByText('Other packs').click();
  await teacher.getByRole('checkbox', { name: 'pets.jsonl' }).check();
  await teacher.getByText('A model in the page').click();
  await teacher.getByRole('checkbox', { name: /^tiny.gguf/ }).check();
  await prepareForClass(teacher);
  await teacher.reload();
  const [, kit] = await savedFile(teacher, 'Export as a kit', null);
  kit.write('X', kit.indexOf('You work on a MySQL database'));

  await hub.close();
  const student = await app.open(`${host.url}#/storage`);
  await student.getByText(/Database\s+[12] MB/).waitFor();
  host.requests.length = 0;
  await chooseFiles(student, 'Import a kit', ['benchtop.kit', kit]);
  await student.getByText('1 file of the app did not match this version').waitFor();
  expect(host.requests.filter((name) => name.endsWith('.wasm'))).toEqual([]);

  await host.stop();
  await student.reload();
  await student.getByText('Ready for class.').waitFor();
  await student.getByText('Other packs pets.jsonl').waitFor();
  await student.getByText('A model in the page tiny.gguf').waitFor();
  await student.getByRole('link', { name: 'New run' }).click();
  await loadModel(student);
  await press(student, 'Reference solver');
  await student.getByRole('checkbox', { name: /^db / }).uncheck();
  await student.getByRole('checkbox', { name: /^pets.jsonl/ }).check();
  await press(student, 'Start the run');
  await student.getByRole('button', { name: 'Passed 1', exact: true }).waitFor();

  // With one file gone, it is no longer ready.
  await student.evaluate(async (name) => {
    const cache = await caches.open(name);
    await cache.delete((await cache.keys()).find(({ url }) => /sql.*\.wasm$/.test(url)));
  }, CACHE);
  await student.getByRole('link', { name: 'Offline and backup' }).click();
  await student.getByRole('button', { name: 'Prepare for class', disabled: false }).waitFor();
});

test('an update that takes the old files off the host does not break an episode in play', async () => {
  const host = await startStaticHost();
  const page = await app.open(`${host.url}#/demo/db`);
  await press(page, 'Try it yourself');
  await page.getByText('your turn').waitFor();
  // A run fetches its code into the cache in the background.
  const notYetKept = () =>
    page.evaluate(async (meta) => {
      const files = await (await fetch(document.querySelector(`meta[name=${meta}]`).content)).json();
      const missing = [];
      for (const [name, { parts, bytes }] of Object.entries(files))
        if (
          bytes < 2e6 &&
          !name.includes('decoder-') &&
          (parts.includes('core') || parts.includes('db')) &&
          !(await caches.match(name))
        )
          missing.push(name);
      return missing;
    }, FILE_LIST_META);
  await expect.poll(notYetKept, { timeout: 60_000 }).toEqual([]);
  host.change = (name, bytes) => (name.startsWith('assets/') ? undefined : bytes);

  // An endless statement ends the world's worker, and a new one must load.
  await page
    .getByLabel('query')
    .fill(
      'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT COUNT(*) FROM n a, n b, n c, n d',
    );
  await press(page, 'Send');
  await page.getByRole('log').getByText('timed out').waitFor();
  await press(page, 'Answer');
  await page.getByLabel(/^Answers/).fill('done');
  await press(page, 'Send');
  await page.getByText('Failed.').waitFor();
  await page.getByRole('link', { name: 'The whole run' }).click();
  await page.getByLabel('Why it failed').getByRole('link').first().waitFor();
});

test('on plain HTTP, by touch and on a processor four times slower, every environment plays without a reload', async () => {
  const host = await startStaticHost();
  const page = await app.open(host.lanUrl, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 800 },
  });
  expect(await page.evaluate('[isSecureContext, crossOriginIsolated, "serviceWorker" in navigator]')).toEqual(
    [false, false, false],
  );
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await playEach(page, (control) => control.tap());
  expect(host.requests.filter((name) => name === 'index.html')).toHaveLength(1);

  await page.getByRole('link', { name: 'Offline and backup' }).tap();
  await page.getByText('Working offline needs a page on https or localhost').waitFor();
});

test('a model that is too large for the device is refused before its download', async () => {
  const page = await app.open('#/new');
  const methods = [];
  await page.route('**/large.gguf', (route) => {
    methods.push(route.request().method());
    return route.fulfill({ headers: { 'content-length': String(3e9), 'access-control-allow-origin': '*' } });
  });
  await page.evaluate("Object.defineProperty(navigator, 'deviceMemory', { value: 2 })");
  await chooseBackend(page, 'gguf');
  await page.getByLabel(/URL/).fill(new URL('large.gguf', page.url()).href);
  await press(page, 'Load the model');
  await page.getByText('it needs about 3.0 GB of memory, and this device has about 2 GB').waitFor();
  expect(methods).toEqual(['HEAD']);
});
