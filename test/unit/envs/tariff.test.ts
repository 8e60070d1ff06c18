import { expect, test } from 'vitest';
import { sum } from '../../../src/core/statistics.ts';
import { hardSlots } from '../../../src/envs/kit/hard.ts';
import { withRules } from '../../../src/envs/kit/tariff.ts';
import { drawTariffTask } from '../../../src/envs/kit/tariff/draw.ts';
import { price } from '../../../src/envs/kit/tariff/price.ts';
import { readRows } from '../../../src/envs/kit/tariff/shipments.ts';
import { fail } from '../../../src/envs/kit/verdict.ts';
import { flawsOf } from '../../support/reasons.ts';

const BASICS = { fees: [300, 500, 700], rates: [50, 50, 50, 50, 50] };
const parcel = (changes) => ({
  day: 0,
  customer: 1,
  from: 0,
  to: 1,
  service: 0,
  grams: 1200,
  litres: 1,
  worth: 10,
  ...changes,
});

// With no rule, such a parcel costs 300 + 3 × 50 cents.
test.each([
  ['bulky', [200], [{}, { litres: 10 }], [450, 500]],
  ['carried-weight', [], [{}, {}, { customer: 2 }], [450, 400, 450]],
  ['pooled-fee', [50], [{}, {}, { to: 2 }, { day: 1 }], [450, 300, 450, 450]],
  ['revision', [28, 0, 10], [{ day: 27 }, { day: 28 }, { day: 28, from: 2 }], [450, 480, 450]],
  ['taper', [2, 40], [{}], [430]],
  ['monthly-tier', [2.4, 10], [{}, {}, { day: 30 }, { day: 31 }], [450, 450, 405, 450]],
  ['recent-spend', [5, 9, 10], [{}, { day: 1 }, { day: 4 }, { day: 5 }], [450, 450, 405, 450]],
  ['every-nth', [2, 0, 20], [{}, { service: 1 }, {}], [450, 650, 360]],
  ['backhaul', [10], [{}, { customer: 2, from: 1, to: 0 }, { day: 1, from: 1, to: 0 }], [450, 405, 450]],
  ['full-van', [2, 10], [{}, { customer: 2 }, { to: 2 }, {}], [450, 450, 450, 495]],
  ['weekday', [2, 10], [{ day: 2 }, { day: 3 }, { day: 9 }], [495, 450, 495]],
  ['dormant', [2, 60], [{}, { day: 2 }, { day: 5 }], [450, 450, 510]],
  ['insurance', [100, 5], [{ worth: 100 }, { worth: 130 }], [450, 465]],
  ['cashback', [3, 1], [{}, {}], [450, 437]],
])('the rule %s', (name, figures, changes, charges) => {
  expect(price(changes.map(parcel), { ...BASICS, [name]: figures })).toEqual(charges);
});

test('the rows hold all that the charges turn on, and a failure is told in few words', () => {
  for (const slot of hardSlots('test', ['tariff'], { seed: 3, only: ['tariff-4-1', 'tariff-6-1'] })) {
    const { rows, tariff, total } = drawTariffTask(slot);
    const charges = price(readRows(rows.join('\n')), tariff);
    const owed = {};
    rows.forEach(([, , customer, ...rest], index) => {
      owed[customer] = (owed[customer] ?? 0) + charges[index];
      if (!rest.at(-1)) return;
      expect(rest.at(-1)).toBe((owed[customer] / 100).toFixed(2));
      owed[customer] = 0;
    });
    expect(rows.slice(1400).some((row) => row.at(-1))).toBe(false);
    expect((sum(Object.values(owed)) / 100).toFixed(2)).toBe(total);
    const { reason } = withRules(fail('The answer was "1234.56", and the right one is "1234.00".'), tariff);
    expect(reason).toContain('were these: ');
    expect(flawsOf({ reason, score: 0 })).toEqual([]);
  }
});
