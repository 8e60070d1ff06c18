import { readdirSync, readFileSync } from 'node:fs';
import { hasFailed, type Episode } from '../../src/core/episode.ts';
import { href } from '../../src/ui/routes.ts';
import type { BenchContext, Figure } from './bench.ts';
import { store, WATCH } from './lab.ts';
import { timeOpening } from './tables.ts';

const FAILURES = 1000;
const FOLDER = new URL('../../fixtures/recordings/', import.meta.url);

/** Opens the report of a run that is made of the recorded failures of real models, again and again. */
export async function* diagnoses({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const recorded = readdirSync(FOLDER)
    .flatMap(
      (name) =>
        (JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8')) as { episode?: Episode }).episode ?? [],
    )
    .filter(({ result }) => hasFailed(result));
  const episodes = Array.from({ length: FAILURES }, (_, index) => {
    const { result, log } = recorded[index % recorded.length] as Episode;
    return { result: { ...result, task: `${index}` }, log };
  });
  const page = await browser.newPage();
  await page.addInitScript(WATCH);
  await store(page, url, 'failures', episodes);
  const last = '[aria-label="Why it failed"][aria-busy=false]';
  yield* timeOpening(page, url, {
    what: `a report with ${FAILURES} failures diagnosed`,
    address: href.run('failures'),
    last,
    budget: 2000,
  });
  await page.close();
}
