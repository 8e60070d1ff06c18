import {
  ASIDES,
  BLOCK_KG,
  BULLETINS,
  CHATTER,
  CROPS,
  MARKET_TALK,
} from '../../../../../fixtures/toolbox/payout.ts';
import { groupBy } from '../../../../core/group-by.ts';
import { times } from '../../../../lib/times.ts';
import { word } from '../../../kit/wording.ts';
import type { TextAttachment } from '../../task.ts';
import { at } from '../../world/web/facts.ts';
import { link, text, type Page } from '../../world/web/page.ts';
import {
  byArrival,
  DAYS,
  dateOf,
  isIn,
  MINUTES_A_DAY,
  WEEKS,
  REVISED_AFTER_WEEKS,
  type Season,
  type Spell,
} from './season.ts';

const EXCHANGE = 'https://corn-exchange.example/en';
const [BLOCK_MINUTE, CHANCE_OF_A_REMARK] = [400, 0.25];

const clockOf = (minute: number): string =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');

/** A bridge's export, in the order of the dates that it shows. Each load is given its ticket's number. */
export function printTickets({ loads, spells, random }: Season, bridge: string): TextAttachment {
  const own = loads.flatMap((load) => {
    if (load.bridge === bridge) return load;
    if (!load.isReweighed) return [];
    // Two bridges do not always agree to the last step of their scales.
    const gross = load.gross + 20 * random.pick([0, 0, 0, -1, 1]);
    return { ...load, bridge, gross, minute: load.minute + random.int(4, 12) };
  });
  const days = groupBy(own.sort(byArrival), ({ day }) => day);
  let number = random.int(1000, 7000);
  const rows = times(DAYS, (day) => {
    const near = spells.filter(
      (spell) =>
        spell.bridge === bridge && spell.from < (day + 1) * MINUTES_A_DAY && spell.to > day * MINUTES_A_DAY,
    );
    const spellAt = (minute: number): Spell | undefined =>
      near.find((spell) => isIn({ bridge, day, minute }, spell));
    const print = (minute: number, words: string[], weights: number[]): [moment: string, line: string] => {
      const { shift = 0, percent = 100, offset = 0 } = spellAt(minute) ?? {};
      const moment = `${dateOf(day + shift)},${clockOf(minute)}`;
      const shown = weights.map((kg) => (kg * percent) / 100 + offset);
      return [moment, [`${bridge}${number++}`, moment, ...words, ...shown].join()];
    };
    const block = print(BLOCK_MINUTE, ['', 'TEST', ''], [BLOCK_KG, 0]);
    const isResent = spells.some(
      (spell) => spell.isResent && isIn({ bridge, day: day - 1, minute: 0 }, spell),
    );
    const repeats = isResent ? (days.get(day - 1) ?? []).map((load) => ({ ...load })) : [];
    const tickets = [...repeats, ...(days.get(day) ?? [])]
      .sort((a, b) => a.minute - b.minute)
      .flatMap((load) => {
        const { minute, shown, gross, tare } = load;
        load.ticket = `${bridge}${number}`;
        const row = print(minute, [shown.account, shown.plate, shown.crop], [gross, tare]);
        return load.isMissing ? [] : [row];
      });
    return [block, ...tickets];
  }).flat();
  rows.sort(([a], [b]) => Number(a > b) - Number(a < b));
  const lines = ['ticket,date,time,account,plate,crop,gross,tare', ...rows.map(([, line]) => line)];
  return { path: `${bridge === 'N' ? 'north' : 'south'}.csv`, type: 'text', text: `${lines.join('\n')}\n` };
}

/** The entries are numbered first, so that one can cite another. Idle remarks stand around some. */
export function printBook(season: Season): string[] {
  const { book, random, growers } = season;
  const ordered = random.shuffle(book).sort((a, b) => a.day - b.day);
  for (const [index, entry] of ordered.entries()) entry.number = index + 1;
  return ordered.map(({ number, day, author, tell }) => {
    const parts = [tell()];
    if (random.chance(CHANCE_OF_A_REMARK)) {
      const slots = { who: random.pick(growers).name, crop: random.pick(CROPS), amount: random.int(3, 14) };
      parts.push(word(random, random.pick([CHATTER, ASIDES]), { ...slots, from: dateOf(day) }));
    }
    return `${number}. ${dateOf(day)}, ${author}: ${random.shuffle(parts).join(' ')}`;
  });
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
      return price && price.settled === price.published ? word(random, MARKET_TALK, slots) : [];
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
