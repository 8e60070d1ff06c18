import { DESKS, type DeskName } from '../../../../../../fixtures/browse/office.ts';
import type { PackSource } from '../../../../../core/pack.ts';
import { hardSlots, type HardSlot } from '../../../../kit/hard.ts';
import { word } from '../../../../kit/wording.ts';
import type { LiveTask } from '../../task.ts';
import { Affair, AWAY, BACK, type Channel } from './affair.ts';
import { addIdleTalk, publish } from './messages.ts';
import { PLANTS } from './plants.ts';
import { entangle } from './tangle.ts';

/** Where each kind keeps its records, and the field that is decided. */
const FIELDS = { dispatch: ['orders', 'status'], meals: ['bookings', 'meal'] } as const;
/** Half of a task's mechanisms are of those that show only to an agent who looks further than it must. */
const UNPROMPTED = ['lost-save', 'older-thread', 'other-thread', 'archived', 'lookalike'];

function draw({ id, kind, level, count, random }: HardSlot<DeskName>): LiveTask {
  const affair = new Affair(random, kind);
  const { boss, wanted, lostSaves, records } = affair;
  const [table, field] = FIELDS[kind];
  const unprompted = random.sample(UNPROMPTED, Math.floor(count / 2));
  const plain = Object.keys(PLANTS).filter((name) => !UNPROMPTED.includes(name));
  const mechanisms = [...unprompted, ...random.sample(plain, count - unprompted.length)];

  // The deputy is named in every task, so that this tells nothing. Level 4 has few steps to spare for mail.
  const places: Channel[] = level === 4 ? ['thread', 'aside'] : ['thread', 'Inbox'];
  affair.say('handover', { who: affair.deputy }, AWAY, random.pick(places));
  affair.say('back', {}, BACK, random.pick(places));
  const traps = mechanisms.flatMap((mechanism) => {
    const group = affair.takeGroup();
    const overlooked = PLANTS[mechanism]?.(affair, group) ?? '';
    const involved = group.filter(({ key }) => wanted.has(key));
    return involved.map(({ key }) => ({
      path: [table, key, field],
      overlooked,
      ...(lostSaves[key] && { sprung: ['lostSaves', key] }),
    }));
  });
  for (const { key, overlooked } of entangle(affair, level, mechanisms))
    traps.push({ path: [table, key, field], overlooked });
  // A chain may end with no order to ship, so one plain decision makes sure that there is something to do.
  if (kind === 'dispatch') {
    const [item] = affair.takeGroup();
    affair.rule(item, affair.settle(item, true)[0], BACK + 2);
  }
  addIdleTalk(affair);

  const values = [...wanted]
    .filter(([key, fate]) => fate !== affair.fateNow({ key }))
    .map(([key, is]) => ({ path: [table, key, field], is }));
  const { goal: phrase, noun, thread } = DESKS[kind];
  const goal = word(random, phrase, { boss, noun, thread });
  return {
    ...{ id, title: goal, kind, level, mechanisms, goal },
    mode: 'live',
    site: 'office',
    state: { ...records, ...publish(affair), lostSaves },
    checks: { values, free: [['lostSaves']], traps },
    given: { boss },
  };
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): LiveTask[] =>
  hardSlots('browse', ['dispatch', 'meals'] as const, source).map(draw);
