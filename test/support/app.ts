import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { ensureBrowser, QUIET_FLAGS } from '../../src/cli/browser.ts';
import { serveApp } from '../../src/cli/server.ts';
import { BACKENDS } from '../../src/models/backends.ts';
import { lightBrowser } from './light-browser.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/**
 * Serves the built app for a test file. `open` gives a page in an empty profile; an uncaught error fails the test.
 * The page would cache hundreds of files in each profile, so it finds no service workers unless it is opened with
 * `serviceWorkers: 'allow'`. With `whole`, every page has them, and the browser is not the light one.
 */
export function useApp(flags = [], { whole = false } = {}) {
  let server, browser;
  beforeAll(async () => {
    server = await serveApp(0);
    browser = await chromium.launch({
      executablePath: whole ? ensureBrowser() : lightBrowser(),
      args: [...QUIET_FLAGS, ...flags],
    });
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });
  return {
    async open(address = '', options = {}, expectedErrors = []) {
      const context = await browser.newContext(options);
      if (!whole && options.serviceWorkers !== 'allow')
        await context.addInitScript('delete Navigator.prototype.serviceWorker');
      context.setDefaultTimeout(60_000);
      const errors = [];
      context.on('weberror', (event) => errors.push(event.error().message));
      onTestFinished(async () => {
        await context.close();
        expect(errors.filter((error) => !expectedErrors.includes(error))).toEqual([]);
      });
      const page = await context.newPage();
      await page.goto(new URL(address, server.url).href);
      return page;
    },
  };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const link = (page, name) => page.getByRole('link', { name, exact: true }).first();

/** Takes over an environment's demo from its start. */
export async function playDemoTask(page, env) {
  await page.evaluate(`location.hash = '#/demo/${env}/solver'`);
  await page.getByText('a script, not a model').waitFor();
  await page.getByRole('button', { name: 'Take over here' }).first().click();
}

export async function chooseBackend(form, name) {
  const { place, keyVariables } = BACKENDS[name];
  const served = keyVariables.length > 0 ? 'By key or address' : 'On this computer';
  await form.getByRole('radio', { name: place === 'page' ? 'In this page' : served }).check();
  await form.locator('select[name=backend]').selectOption(name);
}

/** Gives a server of OpenAI's kind. */
export async function nameModel(form, server, name) {
  await form.getByRole('radio', { name: 'By key or address' }).check();
  await form.getByLabel('Server address').fill(`${server.url}/v1`);
  await form.getByLabel('Model name').fill(name);
}

/** Picks files with the button of that name. Each is a path, or `[name, content]`. */
export function chooseFiles(page, label, ...files) {
  const payloads = files.map((file) =>
    typeof file === 'string' ? file : { name: file[0], mimeType: 'text/plain', buffer: Buffer.from(file[1]) },
  );
  return page.locator('label', { hasText: label }).locator('input').setInputFiles(payloads);
}

export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Presses a button that saves a file, and gives the file's name and text, or with the encoding `null` its bytes. */
export async function savedFile(page, button, encoding = 'utf8') {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), encoding)];
}

/** Presses Export on a run's page, and gives the file's text. */
export const exportedText = async (page) => (await savedFile(page, 'Export'))[1];

/** The fragment of the link that a dialog shows. */
export const shownAddress = async (page) =>
  new URL(await page.getByLabel('Link', { exact: true }).inputValue()).hash;

/** The page's WCAG 2.2 AA violations, and whether it is wider than its window. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate('Boolean(globalThis.axe)'))) await page.evaluate(AXE);
  // A form's floating bar would count as hiding whatever it happens to lie over, which scrolling brings out.
  await page
    .locator('.launch')
    .evaluateAll((bars) => bars.forEach(({ style }) => (style.position = 'static')));
  const faults = await page.evaluate(async () => {
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const { violations } = await globalThis.axe.run({
      runOnly,
      resultTypes: ['violations'],
      selectors: false,
    });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
  });
  const overflows = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  return overflows ? [...faults, 'the page scrolls sideways'] : faults;
}

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: colorScheme === 'dark' ? 360 : 1280, height: 800 });
    expect(await accessibilityFaults(page), `${page.url()} ${colorScheme}`).toEqual([]);
  }
}

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Runs one of the project's scripts, and the promise has the process as `child`. The launcher runs from its build,
 * which starts sooner, unless `fromSource` is set.
 */
export function runScript(script, args, { cwd = ROOT, env = {}, fromSource = script !== 'benchtop' } = {}) {
  const loader = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  const { promise, resolve } = withResolvers();
  const start = fromSource
    ? ['--import', loader, path.join(ROOT, 'scripts', `${script}.ts`)]
    : [path.join(ROOT, 'dist/lib/bin.js')];
  const browser = fromSource ? {} : { BENCHTOP_BROWSER: lightBrowser() };
  const child = execFile(
    process.execPath,
    [...start, ...args],
    { cwd, env: { ...process.env, ...browser, ...env }, maxBuffer: 2 ** 26 },
    (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
  );
  return Object.assign(promise, { child });
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function withResolvers() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
