import { CHATTER } from '../../../../../../fixtures/db/wholesale-words.ts';
import { times } from '../../../../../lib/times.ts';
import { Powers } from './powers.ts';
import { REPORT_TWISTS, Reports } from './reports.ts';
import { REQUEST_TWISTS, Requests } from './requests.ts';
import type { Scenario, Story } from './scenario.ts';

/** The mechanisms whose evidence is in the messages. */
export const IN_MESSAGES = [...REQUEST_TWISTS, ...REPORT_TWISTS];

/** How many requests, and as many reports, every task has that bear on a balance, and that do not. */
const [PLAIN, IDLE] = [44, 190];
const [PER_MECHANISM, IDLE_TALK] = [16, 300];

/** Writes all messages. Idle requests and reports take every twist, so a wording does not show which are drawn. */
export function writeMessages(
  scenario: Scenario,
  drawn: string[],
): { plain: Story[]; twisted: { name: string; items: Story[] }[] } {
  const { random } = scenario;
  const [requests, reports] = [new Requests(scenario, new Powers(scenario)), new Reports(scenario)];
  const some = (names: string[]): string[] => names.filter(() => random.chance(0.22));

  const plain = [...times(PLAIN, () => reports.tell([])), ...times(PLAIN, () => requests.tell([]))];
  const twisted = drawn.map((name) => {
    const teller = REQUEST_TWISTS.includes(name) ? requests : reports;
    return { name, items: times(PER_MECHANISM, () => teller.tell([name, ...some(drawn)])) };
  });

  const untouched = scenario.sales.filter(({ order }) => scenario.isFree(order));
  for (const teller of [requests, reports])
    times(IDLE, () => teller.tell(some(IN_MESSAGES), random.pick(untouched)));
  for (const sale of times(IDLE_TALK, () => random.pick(untouched))) {
    const author = random.pick(scenario.books.staff).id;
    scenario.write(sale.order.placed + random.int(7, 30), author, CHATTER, scenario.wordsFor(sale));
  }
  return { plain, twisted };
}
