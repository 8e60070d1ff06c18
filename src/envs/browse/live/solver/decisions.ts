import { DESKS, namesOf, SAYINGS, type DeskName, type Item } from '../../../../../fixtures/browse/office.ts';
import { readerOf, type Reading } from '../../../kit/wording.ts';

/** Works out from the messages that the reference solver has read what was decided for each record. */

export interface Message extends Reading<keyof typeof SAYINGS> {
  author: string;
  /** Such as `05 June 14:05`, which sorts as text. */
  when: string;
  isMail: boolean;
}

export interface Brief {
  desk: DeskName;
  boss: string;
  /** The mechanism that is to be left unhandled. */
  overlooked?: string;
}

export const readSaying = readerOf(SAYINGS);

/** The messages of those who had the say when they wrote, in the order of writing. */
function authorised(messages: Message[], { boss, overlooked }: Brief): Message[] {
  let deputies: string[] = [];
  const isBoss = (author: string): boolean =>
    author === boss || (overlooked === 'lookalike' && author.slice(0, -4) === boss.slice(0, -4));
  return messages
    .toSorted((a, b) => a.when.localeCompare(b.when))
    .filter(({ author, says, slots }) => {
      if (!isBoss(author) && !deputies.includes(author)) return overlooked === 'no-say';
      if (says === 'back' && overlooked !== 'lapsed') deputies = [];
      if (says === 'handover' && overlooked !== (isBoss(author) ? 'deputy' : 'second-deputy'))
        deputies.push(slots.who ?? '');
      return true;
    });
}

/** The messages that were not taken back, each about the record that it was meant for. */
export function standing(messages: Message[], brief: Brief): Message[] {
  const kept = new Map(authorised(messages, brief).map((message) => [message.when, message]));
  for (const { when, says, slots } of [...kept.values()].reverse()) {
    const target = kept.has(when) ? kept.get(slots.when ?? '') : undefined;
    if (!target) continue;
    if (says === 'retract' && brief.overlooked !== (target.says === 'retract' ? 'reinstated' : 'retracted'))
      kept.delete(target.when);
    if (says === 'meant' && brief.overlooked !== 'misnamed')
      kept.set(target.when, { ...target, slots: { ...target.slots, what: slots.what ?? '' } });
  }
  return [...kept.values()].map((message) => {
    const adopted = message.says === 'adopt' && messages.find(({ when }) => when === message.slots.when);
    return adopted ? { ...message, says: adopted.says, slots: adopted.slots } : message;
  });
}

/** The fate of each record on which something was decided. `holds` says whether a proviso is met. */
export function decide(
  messages: Message[],
  items: Item[],
  holds: boolean,
  brief: Brief,
): Map<string, string> {
  const { desk, overlooked } = brief;
  const named = (name = ''): Item[] => items.filter((item) => namesOf(desk, item).includes(name));
  const fateOf = (words = ''): string =>
    Object.entries(DESKS[desk].fates).find(([, wordings]) => wordings.includes(words))?.[0] ?? '';
  // To overlook one of these is to rank some messages above the rest, whenever they were written.
  const ranks: Record<string, (message: Message) => boolean> = {
    'later-mail': ({ isMail }) => !isMail,
    'later-post': ({ isMail }) => isMail,
    exception: ({ slots }) => named(slots.what).length > 1,
    swept: ({ slots }) => named(slots.what).length === 1,
  };
  const rank = (message: Message): number => Number(ranks[overlooked ?? '']?.(message) ?? 0);

  const [fates, models] = [new Map<string, string>(), new Map<string, string>()];
  for (const { says, slots } of messages.toSorted((a, b) => rank(a) - rank(b))) {
    const ring = [slots.what, slots.second, slots.third].flatMap((name) => named(name)[0]?.key ?? []);
    const had = ring.map((key) => fates.get(key) ?? '');
    if (says === 'swap' || says === 'rotate')
      for (const [at, key] of ring.entries()) fates.set(key, had[(at + 1) % ring.length] ?? '');
    if (says === 'depends')
      fates.set(ring[0] ?? '', fateOf(had[1] === fateOf(slots.test) ? slots.fate : slots.otherwise));
    for (const { key } of named(slots.what)) {
      if (says === 'rule' || (says === 'proviso' && holds)) fates.set(key, fateOf(slots.fate));
      if (says !== 'alike') continue;
      const model = named(slots.model)[0]?.key ?? '';
      if (overlooked === 'follows') fates.set(key, fates.get(model) ?? '');
      else models.set(key, model);
    }
  }
  for (const [key, model] of models) fates.set(key, fates.get(model) ?? '');
  return fates;
}
