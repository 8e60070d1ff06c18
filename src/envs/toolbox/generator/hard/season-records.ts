import { BLOCK_KG, BULLETINS, CROPS, MARKET_TALK } from '../../../../../fixtures/toolbox/payout.ts';
import { word } from '../../../kit/wording.ts';
import type { TextAttachment } from '../../task.ts';
import { at, times } from '../../world/web/facts.ts';
import { link, text, type Page } from '../../world/web/page.ts';
import { numberInOrder } from './job.ts';
import { DAYS, dateOf, isIn, WEEKS, type Load, type Season } from './season.ts';

const EXCHANGE = 'https://corn-exchange.example/en';
const [BLOCK_MINUTE, REVISED_AFTER_WEEKS] = [400, 3];

const clockOf = (minute: number): string =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');

/** A bridge's export, in the order of the dates that it shows. Each load is given its ticket's number. */
export function printTickets({ loads, faults, random }: Season, bridge: string): TextAttachment {
  const { drift, clock, resent, reweighed, missing } = faults;
  const again = reweighed &&
    reweighed.bridge !== bridge && { ...reweighed, bridge, minute: reweighed.minute + 6 };
  const own = [...loads.filter((load) => load.bridge === bridge), ...(again ? [again] : [])];
  const on = (day: number): Load[] =>
    own.filter((load) => load.day === day).sort((a, b) => a.minute - b.minute);
  let number = random.int(1000, 7000);
  const rows = times(DAYS, (day) => {
    const date = dateOf(day + (clock && isIn({ bridge, day }, clock) ? clock.shift : 0));
    const shown = (kg: number): number =>
      drift && isIn({ bridge, day }, drift) ? (kg * drift.percent) / 100 : kg;
    const block = [`${bridge}${number++}`, date, clockOf(BLOCK_MINUTE), '', 'TEST', '', shown(BLOCK_KG), 0];
    const repeats =
      resent?.bridge === bridge && resent.day === day - 1 ? on(day - 1).map((one) => ({ ...one })) : [];
    const tickets = [...repeats, ...on(day)].flatMap((load) => {
      const { minute, keyed, plate, crop, gross, tare } = load;
      load.ticket = `${bridge}${number++}`;
      return load === missing
        ? []
        : [[load.ticket, date, clockOf(minute), keyed.account, plate, crop, shown(gross), shown(tare)]];
    });
    return [block, ...tickets];
  }).flat();
  const momentOf = (row: (string | number)[]): string => `${row[1]} ${row[2]}`;
  rows.sort((a, b) => Number(momentOf(a) > momentOf(b)) - Number(momentOf(a) < momentOf(b)));
  const lines = ['ticket,date,time,account,plate,crop,gross,tare', ...rows.map((row) => row.join())];
  return { path: `${bridge === 'N' ? 'north' : 'south'}.csv`, type: 'text', text: `${lines.join('\n')}\n` };
}

export function printBook({ book, random }: Season): string[] {
  return numberInOrder(book, random).map(({ number, day, author, phrase, slots, remarks = [] }) =>
    [
      `${number}. ${dateOf(day)}, ${author}:`,
      ...random.shuffle([word(random, phrase, slots()), ...new Set(remarks)]),
    ].join(' '),
  );
}

/** The Exchange's site: a front page, and a bulletin for each week. */
export function printBulletins({ prices, random }: Season): Page[] {
  const bulletins = times(WEEKS, (week): Page => {
    const published = Object.fromEntries(
      CROPS.map((crop, index) => [crop, at(at(prices, week), index).published]),
    );
    const earlier = week - REVISED_AFTER_WEEKS;
    const revisions = (prices[earlier] ?? []).flatMap(({ settled: price, published: first }, crop) =>
      price === first
        ? []
        : word(random, BULLETINS.revised, { crop: at(CROPS, crop), week: dateOf(7 * earlier), price }),
    );
    // Talk is never of a price that was revised, so that it cannot contradict the revision.
    const talk = times(5, () => {
      const [crop, about] = [random.int(0, CROPS.length - 1), week - random.int(1, 4)];
      const price = prices[about]?.[crop];
      const slots = { crop: at(CROPS, crop), week: dateOf(7 * about), price: random.int(160, 245) };
      return price?.settled === price?.published ? word(random, MARKET_TALK, slots) : [];
    }).flat();
    const lines = [
      word(random, BULLETINS.prices, { week: dateOf(7 * week), ...published }),
      random.shuffle([...new Set(talk), ...revisions]).join(' '),
    ];
    return {
      url: `${EXCHANGE}/bulletins/${week + 1}`,
      title: `Bulletin of ${dateOf(7 * week)}`,
      nodes: lines.map(text),
    };
  });
  const nodes = [
    text('The weekly bulletins of the Corn Exchange.'),
    ...bulletins.map(({ title, url }) => link(title, url)),
  ];
  return [{ url: EXCHANGE, title: 'Corn Exchange', nodes }, ...bulletins];
}
