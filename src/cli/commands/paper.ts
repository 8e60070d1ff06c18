import { InputError } from '../../core/errors.ts';
import { isPaperSet, PAPER_OPTIONS, PAPER_SETS } from '../../packs/paper.ts';
import { describeForecast, describeTotal } from '../../report/readiness.ts';
import { numberFlag } from '../../run/flag-values.ts';
import type { LaunchEnding, LaunchEvent } from '../../run/launch-order.ts';
import type { Readiness } from '../../run/readiness.ts';
import type { RunConfig } from '../../store/run.ts';
import { DID_NOT_HOLD } from '../exit.ts';
import { openHeadless } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { parseRunFlags, readOrder, type Launch } from '../run-flags.ts';
import { plain, tell } from '../terminal.ts';
import { playOrder, withWriter } from './run.ts';

const MORE = { price: { type: 'string' }, 'ready-only': { type: 'boolean' } } as const;

function readPrice(text: string): RunConfig['price'] {
  const parts = text.split(',');
  if (parts.length !== 2)
    throw new InputError(`--price takes IN,OUT for a million tokens, such as 2.5,10, not "${text}".`);
  const [input = 0, output = 0] = parts.map((part) => numberFlag('price', part, 0, Infinity));
  return { input, output };
}

/** Prints each set's state as it becomes known. */
async function checkSets({ order, needs }: Launch, print: (text: string) => void): Promise<Readiness[]> {
  const sets: Readiness[] = [];
  const { price } = order.config as RunConfig;
  const width = Math.max(...PAPER_SETS.map(({ id }) => id.length));
  async function listen(event: LaunchEvent): Promise<void> {
    if (event.type === 'note') tell(event.text);
    if (event.type !== 'readiness') return;
    const { set } = event;
    const state =
      'forecast' in set
        ? `ready: ${describeForecast(set.forecast, price)}`
        : [`not ready: ${set.problem}`, set.detail, set.cure]
            .filter(Boolean)
            .join(`\n${' '.repeat(width)}  `);
    print(`${set.pack.padEnd(width)}  ${state}`);
    sets.push(set);
  }
  const page = await openHeadless(needs, listen);
  const { problem } = (await page.call('checkPaper', order).finally(page.close)) as LaunchEnding;
  if (problem) throw new InputError(problem);
  print(describeTotal(sets, price));
  return sets;
}

function chooseSets(sets: Readiness[], isReadyOnly = false): string[] {
  const ready = sets.flatMap((set) => ('forecast' in set ? set.pack : []));
  if (ready.length === 0) throw new InputError('Nothing was played.');
  if (ready.length < sets.length && !isReadyOnly)
    throw new InputError('Nothing was played. To play only the sets that are ready, add --ready-only.');
  return ready;
}

export async function paper(args: string[], preparePage?: PreparePage): Promise<number> {
  const { price, 'ready-only': isReadyOnly, ...flags } = parseRunFlags(args, MORE);
  const { model, out } = flags;
  const chooses = (['pack', 'task', 'level'] as const).find((name) => flags[name]);
  if (chooses) throw new InputError(`benchtop paper plays the eight test sets, so it takes no --${chooses}.`);
  if (!model !== !out)
    throw new InputError(
      'benchtop paper needs both --model and --out to play, or neither to list what is ready.',
    );
  const launch = await readOrder(
    { ...flags, price: price === undefined ? undefined : readPrice(price) },
    { pack: PAPER_SETS.map(({ id }) => id), spec: model ?? 'reference', out: out ?? '' },
  );
  const { order } = launch;
  order.config.options = { ...PAPER_OPTIONS, ...(order.config as RunConfig).options };

  if (!model) {
    await preparePage?.();
    const sets = await checkSets(launch, (text) => console.log(plain(text)));
    return sets.every((set) => 'forecast' in set) ? 0 : DID_NOT_HOLD;
  }
  return withWriter(launch, async (writer) => {
    await preparePage?.();
    // A run goes on with the sets that it began with, whichever are ready now.
    const begun = writer.written?.run.config.packs.map(({ id }) => id).filter(isPaperSet);
    order.packs = begun ?? chooseSets(await checkSets(launch, tell), isReadyOnly);
    return playOrder(launch, writer, undefined, true);
  });
}
