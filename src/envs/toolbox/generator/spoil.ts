import Papa from 'papaparse';
import { COLUMNS, NOTES, type Dataset, type Flaw } from '../../../../fixtures/toolbox/datasets.ts';
import type { Language } from '../../../../fixtures/toolbox/words.ts';
import { groupBy } from '../../../core/group-by.ts';
import { Random } from '../../../core/random.ts';
import { sum } from '../../../core/statistics.ts';
import { times } from '../../../lib/times.ts';
import { fill } from '../world/phrase.ts';
import type { Attachment, TextAttachment } from '../task.ts';
import { at } from '../world/web/facts.ts';
import { makeRecords, type Entry } from './records.ts';

export const SENTINEL = -9999;
export const MONTH_NAMES = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const OTHERS_SPOILED = 0.2;
const PARTS = 3;

interface Row extends Omit<Entry, 'value'> {
  value: number | string;
  unit: string;
  status: string;
}

/** The attachments of a data task: its clean table with these flaws, and the notes that some of them need. */
export function spoil(dataset: Dataset, language: Language, seed: number, flaws: Flaw[]): Attachment[] {
  const { entries, group, month } = makeRecords(dataset, language, seed);
  const random = new Random('spoil', dataset.id, seed);
  const [cancelled = '', returns = '', ...codes] = random.shuffle(['K1', 'K2', 'K3', 'K4', 'K5']);
  const hasNotes = flaws.includes('cancelled') || flaws.includes('returns');
  const normal = hasNotes ? codes : [NOTES.normal[language]];
  const [unit, smaller = ''] = dataset.units;
  const isReturn = ({ value }: Entry): boolean => flaws.includes('returns') && value < 0;
  const rows = new Map(
    entries.map((entry): [Entry, Row[]] => {
      const row = { ...entry, unit, status: random.pick(normal) };
      return [entry, [isReturn(entry) ? { ...row, value: -entry.value, status: returns } : row]];
    }),
  );

  let added = 0;
  const newId = (): string => `R${1001 + entries.length + added++}`;
  const spoilers: Partial<Record<Flaw, (row: Row, entry: Entry) => Row[]>> = {
    sentinels: (row) => [row, { ...row, id: newId(), value: SENTINEL, unit, status: random.pick(normal) }],
    cancelled: (row) => [
      row,
      { ...row, id: newId(), value: dataset.range[1] + random.int(1, 9), unit, status: cancelled },
    ],
    names: (row) => [
      {
        ...row,
        group:
          language === 'en'
            ? random.pick([row.group.toUpperCase(), `${row.group} `])
            : [...row.group].join(' '),
      },
    ],
    units: (row) => [{ ...row, value: 1000 * Number(row.value), unit: smaller }],
    numbers: (row) => [
      {
        ...row,
        value: Number(row.value) >= 1000 ? row.value.toLocaleString('en') : `${row.value} ${row.unit}`,
      },
    ],
    dates(row, { date }) {
      const [year, number = 0, day] = date.split('-').map(Number);
      const inWords =
        language === 'en'
          ? `${day} ${MONTH_NAMES.slice(3 * number - 3, 3 * number)} ${year}`
          : `${year}年${number}月${day}日`;
      return [{ ...row, date: random.pick([inWords, `${year}/${number}/${day}`]) }];
    },
    // Duplicates are added last, so that the copy of a row has the same flaws as the row.
    duplicates: (row) => [row, row],
  };

  // Each flaw affects one of the rows that the question is about, so that no two flaws cancel out. It also affects
  // some rows of the last month.
  const asked = entries.filter((entry) => entry.group === group && entry.date.startsWith(month));
  const mean = sum(asked.map(({ value }) => value)) / asked.length;
  const telling = asked
    .filter(({ value }) => value !== mean)
    .sort((a, b) => Math.abs(b.value - mean) - Math.abs(a.value - mean));
  const later = entries.filter(({ date }) => date.slice(0, month.length) > month);
  for (const [index, [, spoiler]] of Object.entries(spoilers)
    .filter(([flaw]) => flaws.includes(flaw as Flaw))
    .entries()) {
    for (const entry of [at(telling, index), ...later.filter(() => random.chance(OTHERS_SPOILED))]) {
      const [row, ...extra] = rows.get(entry) ?? [];
      if (row) rows.set(entry, [...spoiler(row, entry), ...extra]);
    }
  }

  // A subtotal was struck before the last day of its month that has rows, so it is never the month's total.
  const subtotals = [...groupBy(entries, (entry) => `${entry.date.slice(0, 7)} ${entry.group}`).values()].map(
    (members): Row => {
      const last = at(members, members.length - 1);
      const value = sum(members.filter(({ date }) => date < last.date).map(({ value }) => value));
      return {
        ...last,
        id: fill(NOTES.subtotal, language, { group: last.group, date: last.date }),
        value,
        unit,
        status: '',
      };
    },
  );
  const partCount = flaws.includes('sheets') || flaws.includes('zip') ? PARTS : 1;
  const partOf = (entry: Entry): number =>
    (asked.includes(entry) ? asked.indexOf(entry) : entries.indexOf(entry)) % partCount;
  const header = [COLUMNS.id, COLUMNS.date, ...dataset.columns, COLUMNS.unit, COLUMNS.status].map(
    (name) => name[language],
  );
  const parts = times(partCount, (part) => {
    const own = entries.filter((entry) => partOf(entry) === part).flatMap((entry) => rows.get(entry) ?? []);
    const whole = flaws.includes('subtotals') && part === partCount - 1 ? [...own, ...subtotals] : own;
    return [
      header,
      ...whole.map((row) => [row.id, row.date, row.group, String(row.value), row.unit, row.status]),
    ];
  });

  const rules = [
    ...(flaws.includes('cancelled') ? [fill(NOTES.cancelled, language, { code: cancelled })] : []),
    ...(flaws.includes('returns') ? [fill(NOTES.returns, language, { code: returns })] : []),
  ];
  const notes: Attachment = {
    path: 'notes.docx',
    type: 'docx',
    lines: [NOTES.title[language], ...rules, NOTES.others[language]],
  };
  return [pack(dataset.file, parts, flaws), ...(hasNotes ? [notes] : [])];
}

function pack(name: string, parts: string[][][], flaws: Flaw[]): Attachment {
  if (flaws.includes('sheets'))
    return {
      path: `${name}.xlsx`,
      type: 'xlsx',
      sheets: parts.map((rows, index) => ({ name: `Desk${index + 1}`, rows })),
    };
  const files = parts.map((rows, index): TextAttachment => ({
    path: parts.length > 1 ? `${name}-${index + 1}.csv` : `${name}.csv`,
    type: flaws.includes('gbk') ? 'gbk' : 'text',
    text: `${Papa.unparse(rows, { newline: '\n' })}\n`,
  }));
  return flaws.includes('zip') ? { path: `${name}.zip`, type: 'zip', files } : at(files, 0);
}
