import { BULLETINS, CROPS } from '../../../../../fixtures/toolbox/payout.ts';
import { sum } from '../../../../core/statistics.ts';
import { readerOf } from '../../../kit/wording.ts';
import { entriesIn, outcomesOf, type Entry } from './day-book.ts';
import { linesLike, type Handles } from './lines.ts';
import { loadsIn } from './tickets.ts';

const readBulletin = readerOf(BULLETINS);

/** What each grower is owed for each week, from the text of the attachments and the bulletins. */
export function reckonPayout(text: string, overlooked?: string): string[][] {
  const handles: Handles = (mechanism) => mechanism !== overlooked;
  const [, manager] = /by the manager, (.+),/.exec(text) ?? [];
  const growers = linesLike(text, /^(G\d+),([^,]+),([^,]+),(\w+),(\w+)$/gm);
  const accountOf = (name = ''): string | undefined =>
    growers.find((row) => row.includes(name.replace('the owner of ', '')))?.[0];
  const book = entriesIn(text, handles);
  const saying = (says: Entry['says']): Entry[] => [...book.values()].filter((entry) => entry.says === says);
  const covers = ({ from = '', to = '' }: Entry['slots'], day: string): boolean => from <= day && day <= to;

  const loads = loadsIn(
    text,
    saying('docket').map(({ slots }) => slots),
    handles,
  );
  const outcomes = outcomesOf(book, loads, handles);
  const loans = saying('loan').map(({ number, slots }) => ({
    ...slots,
    ...saying('longer').find((later) => handles('kept-longer') && later.slots.entry === number)?.slots,
  }));
  const kept = loads.flatMap((load) => {
    const { says, slots = {} } = outcomes.get(load) ?? {};
    const loan = loans.find((one) => one.plate === load.plate && covers(one, load.day));
    const account = accountOf(says === 'reassigned' ? slots.who : (loan?.who ?? load.plate));
    const crop = says === 'regraded' ? (slots.crop ?? '') : load.crop;
    return says === 'rejected' ? [] : { account, crop, day: load.day, kg: load.gross - load.tare, extra: 0 };
  });

  const hasSay = (person: string, day: string): boolean =>
    person === manager ||
    saying('deputy').some(
      ({ author, slots }) =>
        slots.who === person &&
        covers(slots, day) &&
        (author === manager || (handles('second-deputy') && hasSay(author, day))),
    );
  for (const { author, day, slots } of [...saying('premium'), ...saying('capped')]) {
    let left = hasSay(author, day) ? 1000 * Number(slots.tonnes ?? Infinity) : 0;
    const account = accountOf(slots.who);
    for (const load of kept) {
      if (load.account !== account || load.crop !== slots.crop || load.day < (slots.from ?? '')) continue;
      const kg = Math.min(left, load.kg);
      left -= kg;
      load.extra += kg * Number(slots.amount);
    }
  }

  const typed = linesLike(text, /^([\d-]{10}),(\d+),(\d+),(\d+)$/gm);
  const bulletins = text
    .split(/\n|(?<=\.) /)
    .filter((line) => line.includes('week from'))
    .map(readBulletin);
  return typed.flatMap(([week = '', ...copied], index) => {
    const [first, ...later] = bulletins.filter(({ slots }) => slots.week === week);
    const priceOf = (crop: string): number => {
      const revised = handles('revised-price') && later.find(({ slots }) => slots.crop === crop)?.slots.price;
      return Number(revised || (handles('copied-price') ? first?.slots[crop] : copied[CROPS.indexOf(crop)]));
    };
    const own = kept.filter(({ day }) => typed.findLastIndex(([from = '']) => from <= day) === index);
    return growers.map(([account = '']) => {
      const amounts = own
        .filter((load) => load.account === account)
        .map(({ kg, crop, extra }) => kg * priceOf(crop) + extra);
      return [account, week, (sum(amounts) / 1000).toFixed(2)];
    });
  });
}
