import {
  ASIDES,
  CHATTER,
  CROPS,
  ENTRIES,
  NEAR_MISSES,
  PAYOUT_REQUEST,
  TERMS,
} from '../../../../../fixtures/toolbox/payout.ts';
import { word, type Said } from '../../../kit/wording.ts';
import { at, times } from '../../world/web/facts.ts';
import type { Job } from './job.ts';
import { copy, LOANS, promise, SILENT, TOLD } from './season-plants.ts';
import { printBook, printBulletins, printTickets } from './season-records.ts';
import { BRIDGES, dateOf, Season, type Entry, type Grower } from './season.ts';

const IDLE_ENTRIES = 480;
const PLANTS = { ...LOANS, ...TOLD, ...SILENT };

/** Adds entries that read like those that matter and change nothing, and mixes idle remarks into every entry. */
function chatter(season: Season): void {
  const { random, growers, book, manager, deputy, clerks, leave } = season;
  const remark = (day: number): Said => ({
    who: season.call(random.pick(growers)),
    crop: random.pick(CROPS),
    amount: random.int(3, 14),
    from: dateOf(day),
  });
  const loads = season.ordinaryLoads();
  const idle: Entry[] = times(IDLE_ENTRIES, () => {
    const load = random.pick(loads);
    const day = load.day + random.int(1, 3);
    const isAway = leave[0] <= day && day <= leave[1];
    const slots = (): Said => ({
      ...remark(load.day),
      plate: load.plate,
      ticket: load.ticket ?? '',
      entry: random.pick([...idle.filter((one) => one.day < day), { number: 1 }]).number ?? 1,
    });
    return season.write(
      day,
      NEAR_MISSES,
      slots,
      random.pick([...clerks, deputy, ...(isAway ? [] : [manager])]),
    );
  });
  const slots = { who: deputy, from: dateOf(leave[0]), to: dateOf(leave[1]) };
  book.push({ day: leave[0] - 2, author: manager, phrase: ENTRIES.deputy, slots: () => slots });
  for (const entry of book)
    entry.remarks = times(random.int(1, 2), () =>
      word(random, random.pick([CHATTER, CHATTER, ASIDES]), remark(entry.day)),
    );
}

/** What a grain store owes one grower, from weighbridge tickets, a day book, a workbook, its terms and the web. */
export const payout: Job = {
  scenario: 'data-analysis',
  domain: 'agriculture',
  mechanisms: Object.keys(PLANTS),
  unprompted: ['clock', 'missing', 'miskeyed', 'resent'],
  make(random, mechanisms) {
    const season = new Season(random);
    const [asked, partner, ...others] = season.growers as [Grower, Grower, ...Grower[]];
    const evidence = Object.entries(PLANTS).flatMap(([name, plant]) => {
      if (!(name in SILENT))
        for (const index of name in LOANS ? [0, 2, 4] : [0, 2, 4, 6, 8])
          plant(season, at(others, index), at(others, index + 1));
      return mechanisms.includes(name) ? [{ name, tell: plant(season, asked, partner) }] : [];
    });
    for (const grower of season.growers) copy(season, grower);
    // Neither of these has the authority on that day.
    promise(
      season,
      asked,
      2,
      random.pick([season.deputy, ...season.clerks]),
      season.leave[1] + random.int(1, 4),
    );
    chatter(season);

    const files = BRIDGES.map((bridge) => printTickets(season, bridge));
    const growers = season.growers
      .map(({ account, name, farm, plates }) => [account, name, farm, ...plates])
      .sort();
    const prices = season.prices.map((week, index) => [
      dateOf(7 * index),
      ...week.map(({ typed }) => String(typed)),
    ]);
    const sheets = [
      { name: 'Growers', rows: [['account', 'name', 'farm', 'lorry 1', 'lorry 2'], ...growers] },
      { name: 'Prices at 3 November', rows: [['week from', ...CROPS], ...prices] },
    ];
    return {
      request: word(random, PAYOUT_REQUEST, { name: asked.name, account: asked.account }),
      attachments: [
        {
          path: 'terms.pdf',
          type: 'pdf',
          lines: word(random, TERMS, { manager: season.manager }).split('\n'),
        },
        { path: 'weighbridges.zip', type: 'zip', files },
        { path: 'office.xlsx', type: 'xlsx', sheets },
        { path: 'day-book.docx', type: 'docx', lines: printBook(season) },
      ],
      pages: printBulletins(season),
      answer: season.owedTo(asked).toFixed(2),
      evidence: Object.fromEntries(evidence.map(({ name, tell }) => [name, tell()])),
    };
  },
};
