import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { utf8File } from '../../src/lib/decode.ts';
import { readRunFile } from '../../src/store/run-file.ts';
import { tinyGguf } from '../../test/support/tiny-gguf.ts';
import type { BenchContext, Figure } from './bench.ts';

const TASKS = 3;

/**
 * Plays built-in tasks in wllama, and counts the tokens that a turn processes although the turn before had them
 * already. The tiny model never writes an action, so under `lenient` each episode takes all its turns.
 */
export async function* promptCache({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const page = await browser.newPage();
  const model = { name: 'tiny.gguf', mimeType: '', buffer: Buffer.from(await tinyGguf().arrayBuffer()) };
  await page.goto(`${url}#/new`);
  await page.getByLabel('Runtime').selectOption('gguf');
  await page.locator('label', { hasText: 'Choose a GGUF file' }).locator('input').setInputFiles(model);
  await page.getByLabel('Tasks per pack').fill(String(TASKS));
  await page.getByRole('checkbox', { name: 'lenient' }).check();
  await page.getByText('Edit the agent').click();
  await page.getByLabel('Tokens per reply').fill('64');
  await page.getByLabel('Steps per episode').fill('5');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByText(`n = ${TASKS}`).waitFor({ timeout: 120_000 });
  const exported = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const file = await (await exported).path();
  const { episodes } = readRunFile(utf8File(basename(file), await readFile(file)));
  await page.close();

  let [turns, sent, again] = [0, 0, 0];
  for (const { log } of episodes) {
    for (const [index, { prompt, reply }] of log.steps.entries()) {
      const before = log.steps[index - 1]?.reply.usage;
      if (!before || prompt.omitted) continue;
      turns++;
      sent += reply.usage?.input ?? NaN;
      again += Math.max((before.input ?? NaN) + (before.output ?? NaN) - (reply.usage?.cached ?? 0), 0);
    }
  }
  if (!(sent > 0)) throw new Error('no later turn told its token counts');
  yield {
    name: `prompt tokens that wllama processed again, of ${sent} in ${turns} later turns`,
    value: (100 * again) / sent,
    unit: '%',
    budget: 10,
  };
}
