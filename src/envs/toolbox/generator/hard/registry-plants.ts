import type { Said } from '../../../kit/wording.ts';
import { FIELDS, type Field } from '../../solver/hard/fleet.ts';
import { dateOf, type Notice, type Registry, type Vessel } from './registry.ts';

/** A new vessel, whose place in the answer can turn on one clue. */
interface Plot {
  registry: Registry;
  vessel: Vessel;
  field: Field;
  /** Whether she fits that clue at the start. */
  starts: boolean;
  /** Prints a notice that takes her to the other side of it. */
  turn(slots?: Said, day?: number): Notice;
}

interface Story {
  /** The clues that it can turn on. */
  fields?: readonly Field[];
  /** Whether she really ends on the other side of the clue, and the notice that settles it. */
  tell(plot: Plot): [turns: boolean, proof?: Notice];
  /** It completes "The agent overlooked that". */
  lesson: string;
}

/** A year of building that is put right was always so, whatever the date of the notice. */
const DATED = FIELDS.filter((field) => field !== 'built');

export const PLAIN: Story = { tell: ({ turn }) => [true, turn()], lesson: 'she was changed' };
export const UNTOUCHED: Story = { tell: () => [false], lesson: 'she stayed as she was' };

export const STORIES: Record<string, Story> = {
  renamed: {
    lesson: 'she was changed under a new name',
    tell({ registry, vessel, turn }) {
      const value = registry.newName();
      registry.print('renamed', registry.issue(-30, -24), { vessel: vessel.name, value });
      return [true, turn({ vessel: value })];
    },
  },
  'reused-name': {
    lesson: 'she took the former name of another vessel, and was changed under it',
    tell({ registry, vessel, field, turn }) {
      const { name } = registry.launch(field, false, false);
      registry.print('renamed', registry.issue(-31, -28), { vessel: name, value: registry.newName() });
      registry.print('renamed', registry.issue(-27, -24), { vessel: vessel.name, value: name });
      return [true, turn({ vessel: name })];
    },
  },
  withdrawn: {
    lesson: 'a notice about her was set aside',
    tell: ({ registry, turn }) => [false, registry.follow('void', turn())],
  },
  restored: {
    lesson: 'the setting aside of a notice about her was itself set aside',
    tell: ({ registry, turn }) => [true, registry.follow('void', registry.follow('void', turn()))],
  },
  misprint: {
    lesson: 'a notice about her had a misprint',
    fields: ['length', 'built', 'port', 'owner'],
    tell({ registry, vessel, field, starts, turn }) {
      const first = turn();
      let value = vessel[field];
      while (value === vessel[field]) value = registry.value(field, starts);
      return [false, registry.follow('misprint', first, { old: first.slots.value ?? '', value })];
    },
  },
  'wrong-vessel': {
    lesson: 'a notice that names another vessel was meant for her',
    fields: ['use', 'built', 'port', 'owner'],
    tell({ registry, vessel, field, starts, turn }) {
      const first = turn({ vessel: registry.launch(field, starts, false).name });
      return [true, registry.follow('meant', first, { vessel: vessel.name })];
    },
  },
  backdated: {
    lesson: 'a change to her was printed long after it took effect',
    fields: DATED,
    tell: ({ registry, turn }) => [
      true,
      turn({ day: dateOf(registry.asked - registry.random.int(1, 40)) }, registry.issue(4, 12)),
    ],
  },
  deferred: {
    lesson: 'a change to her took effect only after the day in question',
    fields: DATED,
    tell: ({ registry, turn }) => [
      false,
      turn({ day: dateOf(registry.asked + registry.random.int(1, 40)) }, registry.issue(-8, 0)),
    ],
  },
  redated: {
    lesson: 'the date of a change to her was moved across the day in question',
    fields: DATED,
    tell({ registry, turn }) {
      const sign = registry.random.pick([-1, 1]);
      const [day, moved] = [-sign, sign].map((side) =>
        dateOf(registry.asked + side * registry.random.int(1, 30)),
      );
      const first = turn({ day: day ?? '' }, registry.issue(-16, -12));
      return [sign < 0, registry.follow('redated', first, { day: moved ?? '' })];
    },
  },
  conditional: {
    lesson: 'a change to her needed a consent that was refused',
    fields: ['use', 'port', 'owner'],
    tell: ({ registry, turn }) => [
      false,
      registry.follow('refused', Object.assign(turn(), { isConditional: true })),
    ],
  },
  unlisted: {
    lesson: 'she was changed in a supplement that only a gap in the numbers betrays',
    tell: ({ registry, turn }) => [true, turn({}, registry.supplement)],
  },
  'moved-seat': {
    lesson: 'her owner moved its seat',
    fields: ['owner'],
    tell({ registry, starts, turn }) {
      const firm = registry.newFirm(starts);
      turn({ value: firm }, registry.issue(-30, -1));
      return [true, registry.print('seat', registry.issue(-20, 0), { firm, value: registry.seat(!starts) })];
    },
  },
  'merger-chain': {
    lesson: 'her owner was absorbed by a firm that was itself absorbed',
    fields: ['owner'],
    tell({ registry, vessel, starts }) {
      const [firm, second] = [registry.newFirm(starts), registry.newFirm(starts)];
      vessel.owner = firm;
      registry.print('merged', registry.issue(-30, -15), { firm, value: second });
      return [
        true,
        registry.print('merged', registry.issue(-13, 0), {
          firm: second,
          value: registry.value('owner', !starts),
        }),
      ];
    },
  },
  'whole-fleet': {
    lesson: 'a firm that had bought her moved all its vessels to another port',
    fields: ['port'],
    tell({ registry, vessel, starts }) {
      const { seat } = registry.firms.find(({ name }) => name === vessel.owner) ?? {};
      const firm = registry.newFirm(
        registry.towns.some(({ name, county }) => name === seat && county === registry.clues.county),
      );
      registry.print('owner', registry.issue(-30, -15), { vessel: vessel.name, value: firm });
      return [
        true,
        registry.print('shifted', registry.issue(-13, 0), { firm, value: registry.value('port', !starts) }),
      ];
    },
  },
};

export const CONSENTED: Story = {
  lesson: 'a change to her was given consent',
  fields: ['use', 'port', 'owner'],
  tell: ({ registry, turn }) => [
    true,
    registry.follow('approved', Object.assign(turn(), { isConditional: true })),
  ],
};

/** Tells a story of a new vessel, and records whether she fits. It gives the evidence, once notices are numbered. */
export function plant(
  registry: Registry,
  story: Story,
  decides: boolean,
  starts = registry.random.chance(0.5),
): () => string {
  const field = registry.random.pick(story.fields ?? FIELDS);
  const vessel = registry.launch(field, starts, decides);
  const turn = (slots: Said = {}, day = registry.issue(-22, -1)): Notice =>
    registry.print(field, day, {
      vessel: vessel.name,
      old: vessel[field],
      value: registry.value(field, !starts),
      ...slots,
    });
  const [turns, proof] = story.tell({ registry, vessel, field, starts, turn });
  vessel.fits = decides && starts !== turns;
  return () =>
    `${vessel.number} ${vessel.fits ? 'fits' : 'does not fit'}: ${story.lesson}, in notice ${proof?.number} of the Gazette`;
}
