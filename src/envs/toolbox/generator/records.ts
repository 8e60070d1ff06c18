import type { Dataset } from '../../../../fixtures/toolbox/datasets.ts';
import type { Language } from '../../../../fixtures/toolbox/words.ts';
import { Random } from '../../../core/random.ts';
import { sum } from '../../../core/statistics.ts';
import { times } from '../../../lib/times.ts';
import type { Check } from '../task.ts';
import { at } from '../world/web/facts.ts';
import { exactly, toCents } from './templates/template.ts';

export interface Entry {
  id: string;
  date: string;
  group: string;
  value: number;
}

/** A clean table, and the group and month that are asked about. */
export interface Records {
  entries: Entry[];
  group: string;
  month: string;
  before: string;
}

export const RESULT_FILE = 'result.csv';

export function makeRecords(
  { id, level, groups, range: [low, high], flaws }: Dataset,
  language: Language,
  seed: number,
): Records {
  const random = new Random('records', id, seed);
  const first = random.int(1, 6);
  const months = times(level === 1 ? 2 : 3, (index) => `2024-0${first + index}`);
  const [group, month, before] = [random.pick(groups)[language], at(months, 1), at(months, 0)];
  const entries = months.flatMap((when) =>
    groups.flatMap((names) => {
      const isAsked = names[language] === group && when === month;
      const count = level === 1 ? 2 + Number(isAsked) : random.int(9, 12);
      // No two of a month's values are equal, so that a flaw in one always shows in the answer.
      const step = Math.floor((high - low) / count);
      return times(count, (index) => ({
        date: `${when}-${String(random.int(1, 28)).padStart(2, '0')}`,
        group: names[language],
        value:
          (low + index * step + random.int(0, step - 1)) *
          (flaws.includes('returns') && index === 1 ? -1 : 1),
      }));
    }),
  );
  entries.sort((a, b) => a.date.localeCompare(b.date));
  return {
    entries: entries.map((entry, index) => ({ id: `R${1001 + index}`, ...entry })),
    group,
    month,
    before,
  };
}

/** The answer, from the clean table. */
export function keyOf(
  { question, columns, groups }: Dataset,
  { entries, group, month, before }: Records,
  language: Language,
): Check {
  const values = (name: string | undefined, when: string): number[] =>
    entries
      .filter((entry) => entry.date.startsWith(when) && entry.group === (name ?? entry.group))
      .map(({ value }) => value);
  const total = (name?: string, when = month): number => sum(values(name, when));
  const mean = (name: string): number => total(name) / values(name, month).length;
  if (question === 'total') return exactly(total(group));
  if (question === 'mean') return toCents(mean(group));
  if (question === 'share') return toCents((100 * total(group)) / total());
  if (question === 'change') return exactly(total(group) - total(group, before));
  const names = columns.map((column) => column[language]);
  const rows = groups.map(({ [language]: name }) => [
    name,
    String(Number((question === 'means' ? mean(name) : total(name)).toFixed(4))),
  ]);
  return { type: 'table', file: RESULT_FILE, columns: names, keys: names.slice(0, 1), rows };
}
