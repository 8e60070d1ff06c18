import { NEW_ENDS, STAND_INS } from '../../../../../../fixtures/db/message-words.ts';
import { spoken } from './books.ts';
import type { Message, Scenario } from './scenario.ts';

const [LAST_DAY, NEAR] = [345, 5];
const SALES = 'head of sales';

/** Days for which someone was named a stand-in. The power ends on `last`, which is before `first` if it never began. */
interface Spell {
  staff: number;
  first: number;
  last: number;
  /** The last day on which it might be taken to hold. */
  seeming: number;
}

/** Who may grant other terms on each day, and who only seems to. */
export class Powers {
  readonly #spells: Spell[] = [];

  constructor(private readonly scenario: Scenario) {
    const { random } = scenario;
    for (let first = 14; first < LAST_DAY; first += random.int(20, 26)) {
      const head = scenario.holder(first - 6);
      if (head !== scenario.holder(first + 20)) continue;
      const [deputy = 0, second = 0] = random.sample(scenario.clerks, 2);
      const isVoid = random.chance(0.15);
      const author = isVoid ? scenario.holder(first, SALES) : head;
      const stated = first + random.int(9, 13);
      const notice = this.#name(first - random.int(1, 6), author, deputy, first, stated);
      const end = stated + random.pick([0, 0, -5, -4, 4, 6]);
      if (end !== stated)
        scenario.write(first + random.int(1, 3), author, NEW_ENDS, { last: spoken(end) }, notice);
      const last = isVoid ? 0 : end;
      this.#spells.push({ staff: deputy, first, last, seeming: Math.max(stated, end) });
      if (random.chance(0.4)) continue;
      const [from, to] = [first + random.int(2, 4), stated + random.int(-3, 5)];
      this.#name(from - 1, deputy, second, from, to);
      this.#spells.push({ staff: second, first: from, last: Math.min(last, to), seeming: to });
    }
  }

  has = (staff: number, day: number): boolean =>
    staff === this.scenario.holder(day) ||
    this.#spells.some((spell) => spell.staff === staff && spell.first <= day && day <= spell.last);

  /** Someone other than the asker to answer a request. It is often one whose power is about to start, or has just ended. */
  speaker(day: number, asker: number): number {
    const { scenario } = this;
    const near = this.#spells
      .filter(({ staff, first, seeming }) => staff !== asker && first - 2 <= day && day <= seeming + NEAR)
      .map(({ staff }) => staff);
    if (near.length > 0 && scenario.random.chance(0.55)) return scenario.random.pick(near);
    return scenario.holder(day, scenario.random.chance(0.12) ? SALES : undefined);
  }

  #name(day: number, author: number, deputy: number, first: number, last: number): Message {
    const words = { deputy: this.scenario.firstName(deputy), day: spoken(first), last: spoken(last) };
    return this.scenario.write(day, author, STAND_INS, words);
  }
}
