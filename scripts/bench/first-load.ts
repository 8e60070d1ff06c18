import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { APP_FOLDER } from '../../src/cli/server.ts';
import { median, SETTLE_MS, type BenchContext, type Figure } from './bench.ts';

const VISITS = 5;

/** Runs in the page: resolves with the time since navigation began, once the first step has been painted. */
const WATCH_FIRST_STEP = `globalThis.firstStep = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector('.step')) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { childList: true, subtree: true });
});`;

function gzippedKilobytes(files: Set<string>, extension: string): number {
  const chosen = [...files].filter((file) => file.endsWith(extension));
  return (
    chosen.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(APP_FOLDER, file))).length, 0) / 1000
  );
}

/** Opens the page in empty profiles, and counts all that the page and its worker fetch until the demo is drawn. */
export async function* firstLoad({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const times: number[] = [];
  const files = new Set<string>();
  for (let visit = 0; visit < VISITS; visit++) {
    const context = await browser.newContext();
    context.on('request', (request) => files.add(new URL(request.url()).pathname));
    await context.addInitScript(WATCH_FIRST_STEP);
    const page = await context.newPage();
    await page.waitForTimeout(SETTLE_MS);
    await page.goto(url);
    await page.locator('[aria-label=World] > :not([role=status])').first().waitFor();
    times.push(await page.evaluate<number>('firstStep'));
    await context.close();
  }
  yield {
    name: 'first-load JavaScript, gzipped',
    value: gzippedKilobytes(files, '.js'),
    unit: 'kB',
    budget: 100,
  };
  yield { name: 'first-load WebAssembly, gzipped', value: gzippedKilobytes(files, '.wasm'), unit: 'kB' };
  yield {
    name: `opening the page to the first step shown, median of ${VISITS}`,
    value: median(times),
    unit: 'ms',
    budget: 1000,
  };
}
