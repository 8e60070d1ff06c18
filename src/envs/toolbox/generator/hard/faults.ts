import { CROPS, ENTRIES } from '../../../../../fixtures/toolbox/payout.ts';
import { times } from '../../../../lib/times.ts';
import { word } from '../../../kit/wording.ts';
import { at } from '../../world/web/facts.ts';
import {
  BRIDGES,
  cite,
  dateOf,
  isIn,
  MINUTES_A_DAY,
  REVISED_AFTER_WEEKS,
  weekOf,
  WEEKS,
  type Fact,
  type Load,
  type Season,
  type Spell,
} from './season.ts';

/** Faults that nothing tells of. They show when one record is held against another. */

const [WINDOWS, DAYS_A_WINDOW] = [14, 5];

/** Gives each fault of a bridge some days of its own. It returns the loads that no such days come near. */
function upsetBridges(season: Season): Load[] {
  const { random, loads, spells } = season;
  const windows = random.shuffle(
    BRIDGES.flatMap((bridge) => times(WINDOWS, (index) => ({ bridge, day: 7 + DAYS_A_WINDOW * index }))),
  );
  const plant = (
    [first, last]: [number, number],
    fault: Partial<Spell>,
    instead: (load: Load) => Fact['instead'],
    lesson: string,
  ): void => {
    const { bridge, day } = at(windows, spells.length);
    const spell = { bridge, from: day * MINUTES_A_DAY + first, to: day * MINUTES_A_DAY + last, ...fault };
    spells.push(spell);
    for (const load of loads.filter((one) => isIn(one, spell)))
      season.note(load, instead(load), () => `ticket ${load.ticket} ${lesson}`);
  };
  const scaled = (percent: number) => (load: Load) => ({
    gross: load.tare + ((load.gross - load.tare) * percent) / 100,
  });
  const whole: [number, number] = [0, 3 * MINUTES_A_DAY];

  times(5, () => {
    const percent = random.pick([95, 105]);
    const hours = whole.map((minute) => minute + (season.has('mid-day') ? random.int(600, 840) : 0));
    const lesson = `was weighed at ${percent}%, as its lorry's usual tare and the TEST tickets of those days show`;
    plant(hours as typeof whole, { percent }, scaled(percent), lesson);
    const { bridge, to } = at(spells, spells.length - 1);
    const evening = { bridge, from: to, to: Math.ceil(to / MINUTES_A_DAY) * MINUTES_A_DAY };
    for (const load of loads.filter((one) => isIn(one, evening)))
      season.note(
        load,
        scaled(10_000 / percent)(load),
        () => `the bridge was sound again by ticket ${load.ticket}, as its lorry's usual tare shows`,
      );
  });
  times(season.has('zero') ? 3 : 0, () => {
    const lesson =
      'has its real net weight, since TEST shows the bare platform too heavy by as much as the block';
    plant(whole, { offset: 1000 }, scaled(100 / 1.05), lesson);
  });
  times(season.has('clock') ? 3 : 0, () => {
    const shift = random.pick([-7, 7]);
    const lesson = 'is dated a week out, as the order of the numbers shows';
    plant(whole, { shift }, ({ day }) => ({ day: day + shift }), lesson);
  });
  times(season.has('resent') ? 4 : 0, () => {
    const lesson = 'was sent again next day, with the same time and weights under a new number';
    plant([0, MINUTES_A_DAY], { isResent: true }, () => ({ copies: 2 }), lesson);
  });
  const used = windows.slice(0, spells.length);
  return loads.filter((load) =>
    used.every(
      ({ bridge, day }) => load.bridge !== bridge || load.day < day - 1 || load.day >= day + DAYS_A_WINDOW,
    ),
  );
}

function spoilTickets(season: Season, sound: Load[]): void {
  const { random, growers, loads } = season;
  const supply = random.shuffle(sound.filter(({ isSole }) => isSole));
  const spoilt = new Set<Load>();
  const take = (count: number): Load[] => supply.splice(0, count).filter((load) => spoilt.add(load));

  for (const load of take(14)) {
    const owner = season.otherThan(load.owner);
    load.shown.account = owner.account;
    season.note(
      load,
      { owner },
      () => `ticket ${load.ticket} has the wrong account, as its plate and tare show`,
    );
  }
  for (const load of take(season.has('misread') ? 6 : 0)) {
    const alike = load.plate.slice(0, -1) + (load.plate.endsWith('B') ? 'D' : 'B');
    const owner = growers.find(({ plates }) => plates.includes(alike));
    load.shown.plate = alike;
    season.note(
      load,
      { owner },
      () => `the camera misread ${load.plate} on ticket ${load.ticket}, as its account and tare show`,
    );
  }
  for (const [index, load] of take(18).entries()) {
    const { plate, crop, gross, tare, day } = load;
    const slots = { plate, crop, gross, tare, day: dateOf(day) };
    const entry = season.write(day + 4, () =>
      word(random, ENTRIES.docket, { ...slots, ticket: load.ticket ?? '' }),
    );
    load.isMissing = season.has('missing') && index < 7;
    if (load.isMissing)
      season.note(
        load,
        { copies: 0 },
        () => `ticket ${load.ticket} is missing from the export, and survives in ${cite(entry)}`,
      );
  }
  const unspoilt = loads.filter((load) => !spoilt.has(load));
  for (const load of season.has('reweighed') ? random.sample(unspoilt, 12) : []) {
    load.isReweighed = true;
    season.note(
      load,
      { copies: 2 },
      () => `the load on ticket ${load.ticket} was weighed again on the other bridge minutes later`,
    );
  }
}

/** This comes after the day book's reports, when each load has its true crop. */
export function spoilPrices(season: Season): void {
  const { random, loads, prices } = season;
  const early = prices.slice(0, WEEKS - REVISED_AFTER_WEEKS).flat();
  for (const price of random.sample(prices.flat(), season.has('copied-price') ? 4 : 0))
    price.typed += random.pick([-9, 9]);
  for (const price of random.sample(early, season.has('revised-price') ? CROPS.length : 0))
    price.settled += random.pick([-5, -4, 4, 7]);
  for (const load of loads) {
    const { settled, published, typed } = season.priceOf(load);
    if (typed === settled) continue;
    const cause = settled === published ? 'the workbook miscopies' : 'a later bulletin revised';
    season.note(
      load,
      { price: typed },
      () => `${cause} the price of ${load.crop} for the week from ${dateOf(7 * weekOf(load.day))}`,
    );
  }
}

export const spoilExports = (season: Season): void => spoilTickets(season, upsetBridges(season));
