import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { hasImage } from '../../scripts/image/local.ts';
import { accessibilityFaults, parseLines, press, runScript, scratchFolder, useApp } from '../support/app.ts';

const app = useApp();

async function launch(...flags) {
  const folder = scratchFolder();
  const out = path.join(folder, 'run.jsonl');
  const args = ['run', '--pack', 'os', '--model', 'reference', '--out', out, ...flags];
  const { code, stderr } = await runScript('benchtop', args, { env: { BENCHTOP_CACHE: folder } });
  return { code, stderr, episodes: () => parseLines(readFileSync(out, 'utf8')).slice(1) };
}

async function startRun(page, engine) {
  await press(page, 'Reference solver');
  await page.getByRole('checkbox', { name: /^db / }).uncheck();
  await page.getByRole('checkbox', { name: /^os / }).check();
  await page.getByLabel('Shell engine').selectOption(engine);
}

test('a person types into the terminal, and sees the output and the changed file', async () => {
  const page = await app.open('', { viewport: { width: 360, height: 800 } });
  await press(page, 'Operating system');
  await press(page, 'Try it yourself');
  await page.getByText('your turn').waitFor();
  await page.getByRole('textbox', { name: 'Terminal' }).focus();
  await page.keyboard.type('echo $((6 * 7)) | tee note\n');
  // The terminal draws only while it is in sight, and the transcript above it has grown.
  await page.getByText('Step 1 of 1').waitFor();
  await page.locator('.xterm').scrollIntoViewIfNeeded();
  await page.locator('.xterm-rows').getByText('42', { exact: true }).waitFor();
  await page.locator('li', { hasText: '/home/work/note' }).getByText('3 bytes').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('the real WebContainer package, with StackBlitz out of reach, fails in time and says why', async () => {
  const page = await app.open('#/new');
  await page.context().route('https://stackblitz.com/**', (route) => route.abort());
  await page.clock.install();
  await startRun(page, 'webcontainer');
  await page.getByText('commercial licence').waitFor();
  await Promise.all([page.waitForRequest('https://stackblitz.com/**'), press(page, 'Start the run')]);
  await page.clock.fastForward(30_000);
  await page.getByText('The WebContainer did not start in 30 seconds').first().waitFor();
});

test.skipIf(!hasImage())(
  'with an image (needs "npm run image"), linux is the default',
  { timeout: 600_000 },
  async () => {
    const { code, episodes } = await launch('--limit', '3');
    expect(code).toBe(0);
    const hosted = episodes().filter(({ status }) => status !== 'unsupported');
    expect(hosted.length).toBeGreaterThan(1);
    for (const episode of hosted)
      expect(episode).toMatchObject({ score: 1, conditions: { engine: 'linux', image: expect.any(String) } });
  },
);

test.each([
  [['--image', 'no-such-folder'], 'There is no Linux image in no-such-folder'],
  [['--engine', 'docker'], 'linux, lite'],
])('the launcher refuses %j', async (flags, message) => {
  expect(await launch(...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.runIf(process.env.BENCHTOP_LIVE_WEBCONTAINER)(
  'a real WebContainer hosts the built-in pack (needs BENCHTOP_LIVE_WEBCONTAINER=1 and the internet)',
  { timeout: 1_200_000 },
  async () => {
    const { episodes } = await launch('--engine', 'webcontainer');
    expect(
      episodes()
        .filter(({ score }) => score !== 1)
        .map(({ task }) => task),
    ).toEqual(['add-user', 'stop-process']);
  },
);
