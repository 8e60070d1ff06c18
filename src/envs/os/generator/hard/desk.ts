import {
  ACTS,
  ASIDES,
  CONDITIONS,
  MENTIONS,
  type Act,
  type Mention,
} from '../../../../../fixtures/os/desk.ts';
import { times } from '../../../../lib/times.ts';
import { fill, type Said } from '../../../kit/wording.ts';
import { lines, NAMES, type Files } from '../template.ts';
import { table } from './gateway.ts';
import { Mentions, type Mentioned } from './mentions.ts';
import type { Note } from './rulings.ts';
import { TICK, TICKS, type Remedy, type Site } from './site.ts';

/** How many of each act there are in 40 notes. */
const SHARES: Record<Act, number> = {
  ...{ waive: 4, restore: 4, halve: 4, shift: 4, copy: 4 },
  ...{ withdraw: 5, grant: 6, dismiss: 2, mention: 4, chat: 3 },
};
const ROUND = Object.entries(SHARES).flatMap(([act, share]) => times(share, () => act as Act));

/** A support desk, whose notes decide about charges, about each other, and about who may decide. */
export class Desk {
  readonly notes: Note[] = [];
  readonly #lines: string[] = [];
  readonly #head: string;
  readonly #clerks: string[];
  readonly #says = new Map<string, { giver: string; until: number }>();
  readonly #mentions: Mentions;
  readonly #decks = new Map<unknown, unknown[]>();

  constructor(
    private readonly site: Site,
    rounds: number,
  ) {
    const { random, period } = site;
    [this.#head = '', ...this.#clerks] = random.sample(NAMES, 7);
    this.#mentions = new Mentions(site);
    const acts: Act[] = ['waive', 'halve', ...times(rounds, () => random.shuffle(ROUND)).flat()];
    const first = period[0] + 4 * TICK;
    const gap = Math.floor((TICKS * TICK - first) / acts.length);
    acts.forEach((act, at) => this.#write(act, first + at * gap + random.int(0, gap - 1)));
  }

  get files(): Files {
    const roles = [[this.#head, 'head'], ...this.#clerks.map((clerk) => [clerk, 'clerk'])];
    return { 'desk.log': lines(this.#lines), 'staff.tsv': table('name role', roles) };
  }

  /** Takes each of the items before any comes again, so that every site shows every wording. */
  #deal<T>(items: readonly T[], name: unknown = items): T {
    const left = this.#decks.get(name);
    const deck = left?.length ? left : this.site.random.shuffle(items);
    this.#decks.set(name, deck);
    return deck.pop() as T;
  }

  #word(wordings: string[], slots: Said): string {
    return fill(this.#deal(wordings), slots);
  }

  #hasSay(name: string, now: number): boolean {
    return name === this.#head || now < (this.#says.get(name)?.until ?? 0);
  }

  #endSay(name: string, now: number): void {
    if (!this.#hasSay(name, now)) return;
    this.#says.delete(name);
    for (const [other, { giver }] of this.#says) if (giver === name) this.#endSay(other, now);
  }

  /** One of the last notes of some sort. */
  #recent(isFit: (note: Note) => unknown): Note | undefined {
    const fit = this.notes.filter(isFit).slice(-20);
    return fit.length > 0 ? this.site.random.pick(fit) : undefined;
  }

  #mention(now: number): Mentioned {
    const mention = this.#deal([...Object.keys(MENTIONS), 'same', 'same'] as Mention[], MENTIONS);
    for (let tries = 0; ; tries++) {
      const earlier = this.#recent(({ transfer }) => transfer);
      const mentioned = this.#mentions.draw(tries < 20 ? mention : 'named', now, earlier);
      if (mentioned) return mentioned;
    }
  }

  #write(act: Act, now: number): void {
    const { random, customers } = this.site;
    const staff = [this.#head, ...this.#clerks];
    const writer = random.pick(random.chance(0.55) ? staff.filter((name) => this.#hasSay(name, now)) : staff);
    const [clerk = '', colleague] = random.sample(
      this.#clerks.filter((name) => name !== writer),
      2,
    );
    const [customer, other] = random.sample(customers, 2);
    const hours = random.int(2, 5);
    const note: Note = { number: this.notes.length + 1, hasSay: this.#hasSay(writer, now) };
    const source = this.#recent(({ remedy, withdraws }) => remedy ?? (act === 'withdraw' && withdraws));
    const decoy = this.#recent((one) => one.remedy && one !== source);

    const remedies: Partial<Record<Act, Remedy>> = {
      waive: { share: 0 },
      restore: { share: 1 },
      halve: { share: 0.5 },
      shift: { share: 1, customer },
      copy: source?.remedy,
    };
    note.remedy = remedies[act];
    if (act === 'withdraw') note.withdraws = source;
    if (act === 'dismiss' && note.hasSay) this.#endSay(clerk, now);
    if (act === 'grant' && note.hasSay && !this.#hasSay(clerk, now)) {
      const until = Math.min(now + hours * 3600, this.#says.get(writer)?.until ?? Infinity);
      this.#says.set(clerk, { giver: writer, until });
    }

    const mentioned = note.remedy || act === 'mention' ? this.#mention(now) : undefined;
    note.transfer = mentioned?.transfer;
    const it = mentioned && this.#word(MENTIONS[mentioned.mention], mentioned.slots);
    const slots = {
      it,
      clerk,
      colleague,
      customer,
      other,
      hours,
      note: `#${source?.number}`,
      decoy: `#${decoy?.number}`,
    };
    const sentences = [this.#word(ACTS[act], slots)];
    if (note.remedy && decoy && this.#deal([true, false, false], CONDITIONS)) {
      const sense = this.#deal(['if', 'unless'] as const, 'sense');
      note.condition = { note: decoy, stands: sense === 'if' };
      sentences.push(this.#word(CONDITIONS[sense], { note: slots.decoy }));
    }
    if (source && random.chance(0.6)) {
      const aside = fill(ASIDES.map((parts) => random.pick(parts)).join(' '), {
        clerk: colleague,
        customer: random.pick(customers),
        note: `#${random.int(1, this.notes.length)}`,
      });
      sentences.splice(random.pick([0, sentences.length]), 0, aside);
    }
    this.notes.push(note);
    this.#lines.push(`${this.site.stamp(now)} #${note.number} ${writer}: ${sentences.join(' ')}`);
  }
}
