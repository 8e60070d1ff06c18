import {
  AMENDMENTS,
  ANSWERS,
  inWords,
  noteAgo,
  noteOf,
  NOTICES,
} from '../../../../../fixtures/ledger/mail.ts';
import type { Firm } from './firm.ts';
import type { Invoice } from './sales.ts';

export type Slots = Record<string, string | number>;

/** Proposals are made from the first of these days to the last. Their first answers follow within three days. */
export const [FIRST_PROPOSAL, LAST_PROPOSAL] = [6, 35];

/** How a proposal comes to be agreed or refused. In all but the first, the plain reading of the answers is wrong or not enough. */
const COURSES = [
  'plain',
  'reversed',
  'deputy',
  'deputy-too-late',
  'unsent',
  'sent-after-all',
  'if-paid',
  'follows',
] as const;

export interface Note {
  sender: string;
  day: number;
}

interface Thread {
  note: Note;
  isAgreed: boolean;
}

/** The firm's mail: proposals, the answers to them, and the owner's notices on whose answers count. */
export class Mailbox {
  readonly #mails: { day: number; sender: string; text: string }[] = [];
  readonly #threads: Thread[] = [];
  readonly #owner: string;
  readonly #deputy: string;
  readonly #away: [from: number, to: number];
  /** The owner disowns the answers of one day, and then says that it was another. */
  readonly #named: number;
  readonly #unsent: number;

  constructor(
    private readonly firm: Firm,
    private readonly invoices: Invoice[],
  ) {
    const { random, people } = firm;
    [this.#owner = '', this.#deputy = ''] = people;
    this.#away = [random.int(41, 42), random.int(45, 47)];
    [this.#named = 0, this.#unsent = 0] = random.sample([49, 50, 51, 52], 2);
    const [from, to] = this.#away.map((day) => this.words(day));
    this.#send(random.int(15, 38), this.#owner, NOTICES.away, {
      from: `${from}`,
      to: `${to}`,
      deputy: this.#deputy,
    });
    const date = this.words(this.#named);
    this.#send(random.int(53, 55), this.#owner, NOTICES.unsent, { date });
    this.#send(random.int(56, 59), this.#owner, NOTICES.otherDay, { date, other: this.words(this.#unsent) });
  }

  get text(): string {
    return this.firm.random
      .shuffle(this.#mails)
      .sort((a, b) => a.day - b.day)
      .map(({ day, sender, text }) => `${this.firm.date(day)} ${sender}: ${text}`)
      .join('\n');
  }

  words(day: number): string {
    return inWords(this.firm.date(day));
  }

  /** A mail from someone on the staff who has written nothing else that day. With `misprint`, one slot is first written wrong. */
  write(day: number, wordings: string[], slots: Slots, misprint?: [slot: string, wrong: string]): Note {
    const isFree = (name: string): boolean =>
      !this.#mails.some(
        (mail) => (mail.day === day || (misprint && mail.day === day + 1)) && mail.sender === name,
      );
    const sender = this.firm.random.pick(this.firm.people.slice(2).filter(isFree));
    const [slot = '', wrong = ''] = misprint ?? [];
    const text = this.#send(day, sender, wordings, { ...slots, [slot]: wrong });
    if (wrong && text.includes(wrong))
      this.#send(day + 1, sender, AMENDMENTS, { wrong, right: String(slots[slot]) });
    return { sender, day };
  }

  nameOf({ sender, day }: Note): string {
    return noteOf(sender, this.firm.date(day));
  }

  /** Answers a proposal so that it ends as `isAgreed` says, and tells how in words. */
  decide(note: Note, isAgreed: boolean, isPlain: boolean): string {
    const { random } = this.firm;
    const nameOn = (when: number): string =>
      random.chance(0.5) ? this.nameOf(note) : noteAgo(note.sender, when - note.day);
    const answer = (when: number, yes: boolean, sender = this.#owner): string =>
      this.#send(when, sender, yes ? ANSWERS.yes : ANSWERS.no, { note: nameOn(when) });
    const course = isPlain ? 'plain' : random.pick(COURSES.slice(1));
    const [from, to] = this.#away;
    const firstHolds = ['plain', 'deputy-too-late', 'unsent'].includes(course);
    answer(note.day + random.int(2, 3), firstHolds === isAgreed);
    const later = random.pick([39, 40, 48, 53, 54, 55, 56, 57, 58]);
    const others = this.#threads.filter((thread) => thread.isAgreed === isAgreed).slice(-12);
    const pending = this.invoices.filter(
      (invoice) =>
        invoice.day <= 39 &&
        !invoice.isMisquoted &&
        (invoice.received ?? 0) > 40 &&
        !(isAgreed && invoice.isReturned),
    );
    this.#threads.push({ note, isAgreed });

    if (course === 'plain') return 'by the only answer';
    if (course === 'deputy') {
      answer(random.pick([from, to, random.int(from, to)]), isAgreed, this.#deputy);
      return `by ${this.#deputy}, while standing in`;
    }
    if (course === 'deputy-too-late') {
      answer(random.pick([from - 1, to + 1]), !isAgreed, this.#deputy);
      return `at first, and ${this.#deputy} answered on a day without the right to`;
    }
    if (course === 'unsent') {
      answer(this.#unsent, !isAgreed);
      return `at first, and the answer of ${this.words(this.#unsent)} was disowned`;
    }
    if (course === 'if-paid' && pending.length > 0) {
      const {
        number,
        received = 0,
        isReturned,
      } = pending.find((invoice) => invoice.isReturned) ?? random.pick(pending);
      const date = this.words(isAgreed || isReturned ? received : received - 1);
      this.#send(39, this.#owner, ANSWERS.ifPaid, { note: nameOn(39), invoice: number, date });
      return `through a condition on when ${number} was paid`;
    }
    if (course === 'follows' && others.length > 0) {
      const other = this.nameOf(random.pick(others).note);
      this.#send(later, this.#owner, ANSWERS.follows, { note: nameOn(later), other });
      return `together with ${other}`;
    }
    const last = course === 'sent-after-all' ? this.#named : later;
    answer(last, isAgreed);
    return `by the answer of ${this.words(last)}`;
  }

  #send(day: number, sender: string, wordings: string[], slots: Slots): string {
    const text = this.firm.random
      .pick(wordings)
      .replace(/\{(\w+)\}/g, (_, name: string) => String(slots[name]));
    this.#mails.push({ day, sender, text });
    return text;
  }
}
