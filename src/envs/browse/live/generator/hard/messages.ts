import { CITIES, TEAMS } from '../../../../../../fixtures/browse/content.ts';
import {
  DESKS,
  GRUMBLE,
  MUSINGS,
  SIDE_THREADS,
  SMALL_TALK,
  SUBJECTS,
} from '../../../../../../fixtures/browse/office.ts';
import { word } from '../../../../kit/wording.ts';
import { BOARDS, OFFICE_THREADS } from '../../world/choices.ts';
import type { StateOf } from '../../world/data.ts';
import { LAST_DAY, type Affair, type Channel, type Note } from './affair.ts';

const THREADS = 5;
/** How many idle messages each place has from colleagues, and from the person in charge. */
const IDLE: [Channel, number, number][] = [
  ['thread', 26, 5],
  ['aside', 14, 3],
  ['older', 22, 3],
  ['Inbox', 16, 1],
  ['Archive', 8, 1],
];

/** A remark on a record about which nothing is decided. */
function muse(affair: Affair): string {
  const item = affair.random.pick(affair.random.pick(affair.groups));
  return word(affair.random, MUSINGS, { what: affair.name(item), fate: affair.put(affair.otherThan('')) });
}

export function addIdleTalk(affair: Affair): void {
  const { random, boss, colleagues, lookalike, deputy, second } = affair;
  for (const [channel, fromOthers, fromBoss] of IDLE) {
    const others = [
      ...colleagues,
      lookalike,
      ...(channel === 'Inbox' || channel === 'Archive' ? [] : [deputy, second]),
    ];
    for (let count = 0; count < fromOthers + fromBoss; count++) {
      const text = random.chance(0.6) ? muse(affair) : word(random, SMALL_TALK);
      affair.write(count < fromBoss ? boss : random.pick(others), channel, random.int(2, LAST_DAY), text);
    }
  }
  affair.write(random.pick(colleagues), 'thread', random.int(2, LAST_DAY), GRUMBLE);
}

/** The mail and the forum. What a message says stands among small talk, under a subject that tells nothing. */
export function publish(affair: Affair): StateOf<'mail'> & StateOf<'forum'> {
  const { random, desk, boss, colleagues, lookalike, deputy, second } = affair;
  const notes = affair.notes.toSorted((a, b) => a.when.localeCompare(b.when));
  const pad = ({ text }: Note, most: number): string => {
    const talk = Array.from({ length: random.int(most - 2, most) }, () => word(random, SMALL_TALK));
    return random.shuffle([...new Set([text, ...talk])]).join(' ');
  };

  const subjects = random.shuffle(SUBJECTS);
  const messages = notes.toReversed().flatMap((note) => {
    const { author: from, when: date, channel: folder } = note;
    if (folder !== 'Inbox' && folder !== 'Archive') return [];
    return [[subjects.pop() ?? date, { from, date, body: pad(note, 4), folder, starred: false }] as const];
  });

  const titles = [DESKS[desk].thread, ...random.sample(SIDE_THREADS, THREADS - 1)];
  const spans: Partial<Record<Channel, [number, number]>> = {
    thread: [0, 0],
    aside: [1, OFFICE_THREADS - 1],
    older: [OFFICE_THREADS, THREADS - 1],
  };
  const places = notes.map(({ channel }) => spans[channel] && random.int(...spans[channel]));
  const threads = titles.map((title, index) => {
    const replies = notes
      .filter((_, at) => places[at] === index)
      .map((note) => ({ author: `${note.author}, ${note.when}`, text: pad(note, 2) }));
    const [author, body] =
      index === 0
        ? [boss, 'I will post decisions as I make them.']
        : [random.pick(colleagues), 'Anything goes here.'];
    const flags = { upvoted: false, subscribed: false, locked: false };
    return [
      title,
      { board: random.pick(BOARDS), author, body, votes: random.int(0, 9), ...flags, replies },
    ] as const;
  });

  const staff = [boss, lookalike, deputy, second, ...colleagues].sort();
  const addressOf = (name: string): string => `${name.toLowerCase().replace(' ', '.')}@office.example`;
  return {
    messages: Object.fromEntries(messages),
    contacts: Object.fromEntries(
      staff.map((name) => [name, { address: addressOf(name), team: random.pick(TEAMS) }]),
    ),
    sent: [],
    settings: { signature: '', away: false, awayMessage: '' },
    threads: Object.fromEntries(threads),
    members: Object.fromEntries(
      staff.map((name) => [name, { city: random.pick(CITIES), joined: random.int(2012, 2023) }]),
    ),
    posted: [],
  };
}
