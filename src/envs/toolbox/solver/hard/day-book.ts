import { DAYS_AGO, ENTRIES, GEAR, OUTCOMES, REFERENCES } from '../../../../../fixtures/toolbox/payout.ts';
import { readerOf, type Reading } from '../../../kit/wording.ts';
import { dateAfter } from './calendar.ts';
import { linesLike, type Handles } from './lines.ts';
import type { Load } from './tickets.ts';

export interface Entry extends Reading<keyof typeof ENTRIES> {
  number: string;
  day: string;
  author: string;
  words: string;
}
type Outcome = Reading<keyof typeof OUTCOMES>;

const [readEntry, readOutcome, readReference] = [readerOf(ENTRIES), readerOf(OUTCOMES), readerOf(REFERENCES)];
const readGear = readerOf({ gear: GEAR });
const VERDICT = /(?:It|The (former|latter)) [^.,]+, and ([^.]+\.)/;

/** The entries that are not struck out, by number. */
export function entriesIn(text: string, handles: Handles): Map<string, Entry> {
  const book = new Map(
    linesLike(text, /^(\d+)\. ([\d-]{10}), ([^:]+): (.*)$/gm).map(
      ([number = '', day = '', author = '', words = '']) => [
        number,
        { number, day, author, words, ...readEntry(words) },
      ],
    ),
  );
  for (const { number, says, slots } of [...book.values()].reverse()) {
    const target = says === 'undone' && book.has(number) ? book.get(slots.entry ?? '') : undefined;
    if (target && (target.says !== 'undone' || handles('restored'))) book.delete(target.number);
  }
  return book;
}

/** What the book reports of each load. A later report takes the place of an earlier one. */
export function outcomesOf(
  book: Map<string, Entry>,
  loads: Load[],
  handles: Handles,
): Map<Load | undefined, Outcome> {
  const mends = [...book.values()].filter(({ says }) => says === 'meant' && handles('misnumbered'));

  function find(name: string, today: string): Load | undefined {
    if (readGear(name).says) return undefined;
    const { says, slots } = readReference(`${name}.`);
    if (says === 'cited') return subjectOf(book.get(slots.entry ?? ''));
    if (slots.ticket) {
      const load = loads.find(({ tickets }) => tickets.includes(slots.ticket ?? ''));
      const trips = loads.filter(({ plate }) => plate === load?.plate);
      return load && trips[trips.indexOf(load) + Number(says === 'next') - Number(says === 'previous')];
    }
    const day = slots.day ?? dateAfter(today, -1 - DAYS_AGO.indexOf(slots.ago ?? ''));
    return loads
      .filter((load) => load.day === day && load.plate === (slots.plate ?? load.plate))
      .sort((a, b) => a.gross - a.tare - (b.gross - b.tare))
      .at(says === 'heaviest' ? -1 : 0);
  }
  function subjectOf(entry?: Entry): Load | undefined {
    const last = mends.find(({ slots }) => slots.entry === entry?.number) ?? entry;
    return last && find(last.slots[VERDICT.exec(last.words)?.[1] ?? 'load'] ?? '', last.day);
  }
  const outcomeOf = (entry?: Entry): Outcome =>
    entry?.says === 'ditto'
      ? outcomeOf(book.get(entry.slots.entry ?? ''))
      : readOutcome(VERDICT.exec(entry?.words ?? '')?.[2] ?? '');

  const reports = [...book.values()].filter(({ says = '' }) => ['single', 'pair', 'ditto'].includes(says));
  return new Map(reports.map((entry) => [subjectOf(entry), outcomeOf(entry)]));
}
