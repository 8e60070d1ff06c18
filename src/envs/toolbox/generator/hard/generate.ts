import { CROPS, PAYOUT_REQUEST, SETTLEMENT, TERMS } from '../../../../../fixtures/toolbox/payout.ts';
import type { PackSource } from '../../../../core/pack.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import { drawTariffTask, tariffRequest } from '../../../kit/tariff/draw.ts';
import { COLUMNS } from '../../../kit/tariff/shipments.ts';
import { word } from '../../../kit/wording.ts';
import { SHIPMENTS_FILE } from '../../solver/hard/solve.ts';
import type { FixedPage, ToolboxTask } from '../../task.ts';
import { lend, promise } from './dealings.ts';
import { spoilExports, spoilPrices } from './faults.ts';
import { report } from './reports.ts';
import { printBook, printBulletins, printTickets } from './season-records.ts';
import { BRIDGES, dateOf, Season } from './season.ts';
import { settle } from './settlement.ts';

/** These hide behind a fault that every task has. At least half of a task's mechanisms are of them. */
const HIDDEN = ['mid-day', 'misread', 'zero', 'reweighed'];
export const MECHANISMS = [
  ...HIDDEN,
  ...['clock', 'resent', 'missing', 'copied-price', 'revised-price'],
  ...['restored', 'misnumbered', 'kept-longer', 'second-deputy'],
];

function sheetsOf({ growers, prices }: Season): { name: string; rows: string[][] }[] {
  const accounts = growers.map(({ account, name, farm, plates }) => [account, name, farm, ...plates]).sort();
  const weeks = prices.map((week, index) => [dateOf(7 * index), ...week.map(({ typed }) => String(typed))]);
  return [
    { name: 'Growers', rows: [['account', 'name', 'farm', 'lorry 1', 'lorry 2'], ...accounts] },
    { name: 'Prices at 3 November', rows: [['week from', ...CROPS], ...weeks] },
  ];
}

/** What a grain store owes its growers, from weighbridge tickets, a day book, a workbook, its terms and the web. */
function draw({ id, kind, level, count, random }: HardSlot<string>, seed: number): ToolboxTask {
  const hidden = random.sample(HIDDEN, Math.ceil(count / 2));
  const mechanisms = [...new Set([...hidden, ...random.shuffle(MECHANISMS)])].slice(0, count);
  const season = new Season(random, mechanisms);
  const free = lend(season);
  spoilExports(season);
  promise(season);
  // A paper slip says which crop its load was, so a report would contradict it.
  report(
    season,
    free.filter(({ isMissing }) => isMissing === undefined),
  );
  spoilPrices(season);

  const files = BRIDGES.map((bridge) => printTickets(season, bridge));
  const book = printBook(season);
  const { rows, misses } = settle(season);
  return {
    ...{ id, title: PAYOUT_REQUEST, group: 'data-analysis', kind, level, mechanisms, misses },
    scenario: 'data-analysis',
    domain: 'agriculture',
    language: 'en',
    request: PAYOUT_REQUEST,
    attachments: [
      { path: 'terms.pdf', type: 'pdf', lines: word(random, TERMS, { manager: season.manager }).split('\n') },
      { path: 'weighbridges.zip', type: 'zip', files },
      { path: 'office.xlsx', type: 'xlsx', sheets: sheetsOf(season) },
      { path: 'day-book.docx', type: 'docx', lines: book },
    ],
    web: { seed, noise: [], pages: printBulletins(season) as FixedPage[] },
    needs: [],
    check: { type: 'table', ...SETTLEMENT, keys: ['account', 'week'], rows },
    uses: ['extract_archive', 'write_to_file'],
  };
}

function drawTariff(slot: HardSlot<string>): ToolboxTask {
  const { id, kind, level } = slot;
  const { mechanisms, tariff, rows, total } = drawTariffTask(slot);
  const request = tariffRequest(`The file ${SHIPMENTS_FILE}`);
  return {
    ...{ id, title: request, group: 'data-analysis', kind, level, mechanisms, tariff, request },
    scenario: 'data-analysis',
    domain: 'logistics',
    language: 'en',
    attachments: [{ path: SHIPMENTS_FILE, type: 'text', text: `${[COLUMNS, ...rows].join('\n')}\n` }],
    web: 'none',
    needs: [],
    check: { type: 'number', value: Number(total), tolerance: 0.001 },
  };
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): ToolboxTask[] =>
  hardSlots('toolbox', ['tariff', 'payout'], source).map((slot) =>
    slot.kind === 'tariff' ? drawTariff(slot) : draw(slot, source.seed),
  );
