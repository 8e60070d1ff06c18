import { SETTLEMENT } from '../../../../../fixtures/toolbox/payout.ts';
import type { Call } from '../../../../core/tool.ts';
import { solveTariff } from '../../../kit/tariff.ts';
import type { Tariff } from '../../../kit/tariff/price.ts';
import type { Steps } from '../../generator/templates/template.ts';
import { call } from '../../tools.ts';
import { MOST_CALLS, RESULT_LENGTH } from '../../tools/calls.ts';
import { all, fetchPage, linksIn, one, search } from '../steps.ts';
import { reckonPayout } from './payout.ts';

export const SHIPMENTS_FILE = 'shipments.csv';

const SITE = 'Corn Exchange';
const CUT = /\n\[Cut at character \d+ of (\d+)\..*\]$/;

function* inBatches(thought: string, calls: Call[]): Steps<string[]> {
  const results: string[] = [];
  for (let at = 0; at < calls.length; at += MOST_CALLS)
    results.push(...(yield* all(thought, calls.slice(at, at + MOST_CALLS))));
  return results;
}

function* readWhole(path: string): Steps<string> {
  const from = (offset: number): Call => call('read_file', { file_paths: [path], offset });
  const first = yield* one(`I read ${path}.`, from(0));
  const length = Math.ceil(Number(CUT.exec(first)?.[1] ?? 1) / RESULT_LENGTH) - 1;
  const rest = Array.from({ length }, (_, at) => from((at + 1) * RESULT_LENGTH));
  return [first, ...(yield* inBatches('I read on.', rest))].map((part) => part.replace(CUT, '')).join('');
}

/** Reads every attachment and every page of the site, and works the answer out from their text. */
export function* solveHard(opening: string, overlooked?: string): Steps<string> {
  const texts = [opening];
  for (const file of /^Attached: (.*)$/m.exec(opening)?.[1]?.split(', ') ?? []) {
    const listing =
      file.endsWith('.zip') && (yield* one('I unpack it.', call('extract_archive', { path: file })));
    for (const path of listing ? (listing.match(/\S+\.csv/g) ?? []) : [file])
      texts.push(yield* readWhole(path));
  }
  const front = (yield* search(SITE)).find(({ title }) => title === SITE);
  const pages = linksIn(yield* fetchPage('This is the official source.', front?.url));
  const calls = pages.map(({ url }) => call('fetch_url', { url }));
  texts.push(...(yield* inBatches('A later page may amend an earlier one, so I read them all.', calls)));
  const content = [SETTLEMENT.columns, ...reckonPayout(texts.join('\n'), overlooked)].join('\n');
  yield* one('I save what each is owed.', call('write_to_file', { filename: SETTLEMENT.file, content }));
  return 'done';
}

export const priceShipments = (tariff: Tariff): Steps<string> =>
  solveTariff(tariff, (skip, count) => {
    const code = `console.log(readText('${SHIPMENTS_FILE}').split('\\n').slice(${skip + 1}, ${skip + 1 + count}).join('\\n'))`;
    return call('execute_code', { code, code_type: 'javascript' });
  });
