import { HARD_PACKS } from '../../src/packs/catalogue.ts';
import { packLink } from '../../src/share/link.ts';
import { configSchema } from '../../src/store/run.ts';
import { median, SETTLE_MS, type BenchContext, type Figure } from './bench.ts';

const READY_MS = 2000;

/** A task of level 6 of each kind. */
const TASKS: Record<string, string[]> = {
  'db-hard': ['tariff-6-1', 'balances-6-1', 'view-6-1'],
  'os-hard': ['tariff-6-1', 'bill-6-1', 'script-6-1'],
  'kg-hard': ['members-6-1', 'greatest-6-1'],
  'browse-hard': ['dispatch-6-1', 'meals-6-1'],
  'toolbox-hard': ['tariff-6-1', 'payout-6-1'],
  'ledger-hard': ['close-6-1', 'audit-6-1'],
};
const WHOLE_RUNS = 3;

/** Starts a run for a person in an empty profile, opens its first episode, and waits until that asks for a move. */
async function timeStart({ url, browser }: BenchContext, pack: string, only?: string[]): Promise<number> {
  const config = configSchema.parse({
    model: { spec: 'person' },
    packs: [{ id: pack }],
    only,
    options: { engine: 'lite' },
  });
  const page = await browser.newPage();
  await page.goto(`${url}#/shared/${await packLink({ kind: 'set-up', config })}`);
  await page.getByRole('button', { name: 'Fill in the New run form' }).click();
  await page.waitForTimeout(SETTLE_MS);
  const started = performance.now();
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByRole('form', { name: 'Your move' }).waitFor();
  const ms = performance.now() - started;
  await page.close();
  return ms;
}

/** A run generates all its tasks before the first starts, so a whole pack takes longer than a task. */
export async function* hard(context: BenchContext): AsyncGenerator<Figure> {
  for (const { id } of HARD_PACKS) {
    const [single, whole]: [number[], number[]] = [[], []];
    for (const task of TASKS[id] ?? []) single.push(await timeStart(context, id, [task]));
    while (whole.length < WHOLE_RUNS) whole.push(await timeStart(context, id));
    yield {
      name: `${id}, from Start until a task is ready, slowest kind`,
      value: Math.max(...single),
      unit: 'ms',
      budget: READY_MS,
    };
    yield {
      name: `${id}, the same in a run of the whole pack, median of ${WHOLE_RUNS}`,
      value: median(whole),
      unit: 'ms',
    };
  }
}
