import { expect, test } from 'vitest';
import { DATASETS } from '../../../fixtures/toolbox/datasets.ts';
import { generate } from '../../../src/envs/toolbox/generator/generate.ts';
import { buildSites } from '../../../src/envs/toolbox/world/web/offline.ts';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

test.each(['donations', 'library-loans'])('the subtotal rows of %s do not give its answer', (id) => {
  for (const seed of SEEDS) {
    const [{ attachments, facts, check }] = generate(seed, [id]);
    const [group, month, before] = facts;
    const subtotals = attachments[0].sheets
      .flatMap(({ rows }) => rows)
      .filter(([name]) => /Subtotal|小计/.test(name));
    const of = (when) =>
      Number(subtotals.find(([, date, name]) => name === group && date.startsWith(when))[3]);
    expect(of(month) - (before ? of(before) : 0), `seed ${seed}`).not.toBe(check.value);
  }
});

test('a table has status codes only if notes explain them, and so has its twin', () => {
  const ids = DATASETS.map(({ id }) => id);
  for (const task of [0, 1].flatMap((seed) => generate(seed, ids)))
    for (const [table, notes] of [task.attachments, task.twin.attachments])
      expect(/\bK\d\b/.test(JSON.stringify(table)), task.id).toBe(notes !== undefined);
});

test('the day of the year does not tell the true report of a sale from the rumour, but their order does', () => {
  const [{ web }, other] = generate(0, ['mill-chief', 'buyer-founder']);
  expect(other.web).toEqual(web);
  const { pages, facts } = buildSites(web.seed, web.noise);
  const days = facts.sales.map(({ town, buyer }) => {
    const reports = [...pages.values()].filter(({ title }) => title === `${town.mill.en} changes hands`);
    const [rumour, truth] = reports.sort((a, b) => a.url.localeCompare(b.url));
    expect(JSON.stringify(truth)).toContain(buyer.name.en);
    return [rumour, truth].map(({ url }) => /\d{4}-(\d\d-\d\d)/.exec(url)[1]);
  });
  expect(new Set(days.map(([, day]) => day)).size).toBeGreaterThan(days.length / 2);
  expect(days.some(([rumour]) => days.some(([, truth]) => truth < rumour))).toBe(true);
});
