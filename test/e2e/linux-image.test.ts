import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasImage } from '../../scripts/image/local.ts';
import { IMAGE_FOLDER, imageIn, serveApp } from '../../src/cli/server.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { collectImage } from '../../src/offline/image-file.ts';
import { packSetUp } from '../../src/share/shared.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import {
  chooseFiles,
  exportedText,
  link,
  parseLines,
  press,
  savedFile,
  scratchFolder,
  useApp,
} from '../support/app.ts';
import { imageBytes, spoil, tinyImage } from '../support/image.ts';
import { hasData, sharedPath } from '../support/shared.ts';
import { startStaticHost } from '../support/static-host.ts';

const app = useApp([], { whole: true });

/** Drags a file from the disk onto the top of the page, where there is no drop zone. */
async function dropOnPage(page, file) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 5, y: 5, data });
}

/** Fills in the New run form from a link, so that the reference solver plays one task. */
async function chooseTask(page, id, task) {
  const config = configSchema.parse({ model: { spec: 'reference' }, packs: [{ id }], only: [task] });
  await page.evaluate((token) => (location.hash = `#/shared/${token}`), await packSetUp(newRun(config)));
  await press(page, 'Fill in the New run form');
}

async function pass(page) {
  await press(page, 'Start the run');
  await page.getByRole('button', { name: 'Passed 1', exact: true }).waitFor({ timeout: 100_000 });
}

test("on the launcher's server, a run that falls back on lite offers an image, which a bad file leaves alone and a kit carries", async () => {
  const [first, second] = [
    await imageBytes(await tinyImage('first')),
    await imageBytes(await tinyImage('second')),
  ];
  const server = await serveApp(0, undefined, imageIn(scratchFolder()));
  onTestFinished(server.close);
  const page = await app.open(`${server.url}#/new`);
  await chooseTask(page, 'os', 'repair-job');
  await page.getByText('This page has no Linux image').waitFor();
  await pass(page);
  await page.getByText('Shell tasks ran on Lite').click();
  await chooseFiles(page, 'Choose an image file', ['first.image', first]);
  await page.getByText('first.image is kept, and works offline.').waitFor();

  await link(page, 'Offline and backup').click();
  await chooseFiles(page, 'Choose an image file', ['second.image', spoil(second, 'memory of')]);
  await page.getByRole('alert').getByText('second.image is damaged').waitFor();
  const [, saved] = await savedFile(page, 'Save the image as a file', null);
  expect(saved.includes('memory of first')).toBe(true);

  for (const { title } of MANIFESTS)
    await page.getByRole('checkbox', { name: new RegExp(`^${title}`) }).uncheck();
  await page.getByRole('checkbox', { name: /^The Linux image/ }).check();
  // The image came with the code that runs it.
  await page.getByText('Ready for class.').waitFor();
  const [, kit] = await savedFile(page, 'Export as a kit', null);

  // Any chooser of files knows an image.
  await chooseFiles(page, 'Import a kit', ['second.image', second]);
  await page.getByText('keeps the Linux image second').waitFor();
  await chooseFiles(page, 'Import a kit', ['bad.kit', spoil(kit, 'memory of first')]);
  await page.getByText('The Linux image in bad.kit is damaged').waitFor();
  await page.getByText('keeps the Linux image second').waitFor();
  await chooseFiles(page, 'Import a kit', ['good.kit', kit]);
  await page.getByText('keeps the Linux image first').waitFor();
  await page.getByText('Its licences and source code').click();
  await page.getByText('The notice of first').waitFor();
  expect(
    await page.evaluate(async () => (await (await caches.open('benchtop-kept-image')).keys()).length),
  ).toBe(4);

  await press(page, 'Remove it from this browser');
  await page.getByText('This page has no Linux image').waitFor();
  await page.getByText('Ticked, but not in this browser: the Linux image.').waitFor();
  expect(await page.getByText('Ready for class.', { exact: true }).count()).toBe(0);

  // The toolbox has gzip files, which this server would have the browser unpack if they were named so.
  await page.getByRole('checkbox', { name: /^Toolbox/ }).check();
  await press(page, 'Prepare for class');
  const outcome = page.getByText(/Ready for class\.|did not arrive whole/);
  expect(await outcome.innerText({ timeout: 90_000 })).toBe('Ready for class.');

  // A machine that has only seen the opening page takes the kit when there is no network.
  const student = await app.open(new URL('.', page.url()).href);
  await student.waitForFunction('navigator.serviceWorker.controller?.state === "activated"');
  await server.close();
  await student.reload();
  await link(student, 'Classroom').click();
  await student.getByText('With no network, import a kit').waitFor();
  await student.getByRole('link', { name: 'Offline and backup' }).click();
  await chooseFiles(student, 'Import a kit', ['good.kit', kit]);
  await student.getByText('The kit is in, and this machine is ready for class.').waitFor();
});

test.skipIf(!hasImage() || !hasData)(
  'an image file, dropped on a static copy, plays an official task offline (needs "npm run image" and ../shared)',
  { timeout: 300_000 },
  async () => {
    const file = path.join(scratchFolder(), 'linux.image');
    writeFileSync(file, await imageBytes(await collectImage(imageIn(IMAGE_FOLDER))));
    const host = await startStaticHost();
    const page = await app.open(`${host.url}#/runs`);
    await page.getByRole('heading', { name: 'Runs' }).waitFor();
    await dropOnPage(page, file);
    await page.getByText('linux.image is kept, and works offline.').waitFor({ timeout: 100_000 });

    await host.stop();
    await page.context().setOffline(true);
    await page.reload();
    await chooseTask(page, 'agentbench/os', 'std-004-Q09-00000');
    await chooseFiles(page, 'Choose a folder', sharedPath('data/agentbench/v0.2/data/os_interaction'));
    await page.getByText('Found files of').waitFor();
    await pass(page);
    const [, episode] = parseLines(await exportedText(page));
    expect(episode).toMatchObject({ pack: 'agentbench/os', score: 1, conditions: { engine: 'linux' } });
  },
);
