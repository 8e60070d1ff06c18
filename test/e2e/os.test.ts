import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasImage } from '../../scripts/image/local.ts';
import { readRunFlags } from '../../src/cli/run-flags.ts';
import {
  accessibilityFaults,
  exportedText,
  parseLines,
  playDemoTask,
  press,
  runScript,
  scratchFolder,
  useApp,
} from '../support/app.ts';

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
  const page = await app.open('#/runs', { viewport: { width: 360, height: 800 } });
  await playDemoTask(page, 'os');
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

test("StackBlitz's frame alone is told the origin and the API key, and the run file holds no key", async () => {
  const key = 'wc_api_dummy_5f2c';
  const page = await app.open('#/new');
  await page.context().route('https://stackblitz.com/**', (route) => route.abort());
  await page.clock.install();
  await startRun(page, 'webcontainer');
  await page.getByRole('group', { name: 'API key for stackblitz.com' }).getByLabel('Key').fill(key);
  await page.getByLabel('Tasks per pack').fill('1');
  const [frame] = await Promise.all([
    page.waitForRequest('https://stackblitz.com/**'),
    press(page, 'Start the run'),
  ]);
  expect(new URL(frame.url()).searchParams.get('client_id')).toBe(key);
  await page.clock.fastForward(30_000);
  await page.getByText('The WebContainer did not start').first().waitFor();
  const [other] = await Promise.all([
    page.waitForRequest(/icon\.svg\?own/),
    page.evaluate("fetch('icon.svg?own')"),
  ]);
  const origin = `${new URL(page.url()).origin}/`;
  expect([frame.headers().referer, other.headers().referer ?? '']).toEqual([origin, '']);
  expect(await exportedText(page)).not.toContain(key);

  const field = page.getByRole('form', { name: 'Resume' }).getByPlaceholder('except on localhost');
  await page.reload();
  expect(await field.inputValue()).toBe('');
  await field.fill('wc_api_second');
  await page.getByLabel('Remember it').check();
  await page.reload();
  await expect.poll(() => field.inputValue()).toBe('wc_api_second');
  const [again] = await Promise.all([
    page.waitForRequest('https://stackblitz.com/**'),
    press(page, 'Resume'),
  ]);
  expect(new URL(again.url()).searchParams.get('client_id')).toBe('wc_api_second');
});

test("the launcher reads the WebContainer's key only for that engine, and keeps it out of the run", async () => {
  vi.stubEnv('WEBCONTAINER_API_KEY', 'wc_api_dummy');
  onTestFinished(() => vi.unstubAllEnvs());
  const orderFor = async (engine) =>
    (await readRunFlags(`--pack os --model noop --out run.jsonl --engine ${engine}`.split(' '))).order;
  const { serviceKeys, config } = await orderFor('webcontainer');
  expect(serviceKeys).toEqual({ 'https://stackblitz.com': 'wc_api_dummy' });
  expect(JSON.stringify(config)).not.toContain('wc_api_dummy');
  expect((await orderFor('lite')).serviceKeys).toEqual({});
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
