import {
  AMENDMENTS,
  ANSWERS,
  DAYS_AGO,
  inWords,
  noteOf,
  NOTICES,
  PROPOSALS,
} from '../../../../fixtures/ledger/mail.ts';
import { addDays } from '../world/dates.ts';

type Slots = Record<string, string | undefined>;

export interface Proposal {
  sort: keyof typeof PROPOSALS;
  date: string;
  slots: Slots;
}

function slotsIn(text: string, wordings: string[]): Slots | undefined {
  for (const wording of wordings) {
    const pattern = wording
      .replace(/[.?]/g, '\\$&')
      .replace('{ago}', `(?<ago>${DAYS_AGO.join('|')})`)
      .replace(/\{(\w+)\}/g, '(?<$1>.+?)');
    const slots = new RegExp(`^${pattern}$`).exec(text)?.groups;
    if (slots) return slots;
  }
  return undefined;
}

/** The date that mail names in words, looked for from a day on. */
export const dateNamed = (words: string | undefined, from: string): string =>
  Array.from({ length: 100 }, (_, days) => addDays(from, days)).find((date) => inWords(date) === words) ?? '';

/** Puts a note's date in the place of its age. */
const withDates = (body: string, date: string): string =>
  body.replace(
    /the note that (\w+) sent (?:exactly )?(\d+) (days|weeks) ago/,
    (_, sender: string, age: string, unit) =>
      noteOf(sender, addDays(date, -Number(age) * (unit === 'weeks' ? 7 : 1))),
  );

/** The proposals that stand agreed. `paid` has the day on which each invoice was paid. */
export function readAgreed(
  text: string,
  owner: string,
  start: string,
  paid: Map<string, string>,
): Proposal[] {
  const mails = [...text.matchAll(/^(\S+) (\w+): (.*)$/gm)].map(([, date = '', sender = '', body = '']) => ({
    date,
    sender,
    body: withDates(body, date),
  }));
  const notice = (wordings: string[]): Slots =>
    mails
      .filter(({ sender }) => sender === owner)
      .map(({ body }) => slotsIn(body, wordings))
      .findLast(Boolean) ?? {};
  const away = notice(NOTICES.away);
  const [from, to] = [dateNamed(away.from, start), dateNamed(away.to, start)];
  const unsent = dateNamed(notice(NOTICES.otherDay).other ?? notice(NOTICES.unsent).date, start);
  const counted = mails.filter(({ sender, date }) =>
    sender === owner ? date !== unsent : sender === away.deputy && date >= from && date <= to,
  );

  const isAgreed = (note: string): boolean => {
    for (const { body } of counted.filter((mail) => mail.body.includes(note)).reverse()) {
      const [yes, no, ifPaid, follows] = [ANSWERS.yes, ANSWERS.no, ANSWERS.ifPaid, ANSWERS.follows]
        .map((wordings) => slotsIn(body, wordings))
        .map((slots) => (slots?.note === note ? slots : undefined));
      if (yes || no) return Boolean(yes);
      if (ifPaid) return (paid.get(ifPaid.invoice ?? '') ?? 'never') <= dateNamed(ifPaid.date, start);
      if (follows) return isAgreed(follows.other ?? '');
    }
    return false;
  };
  const amended = ({ date, sender, body }: (typeof mails)[number]): string => {
    const tomorrow = addDays(date, 1);
    const next = mails.find((mail) => mail.sender === sender && mail.date === tomorrow);
    const { wrong = '', right = '' } = slotsIn(next?.body ?? '', AMENDMENTS) ?? {};
    return body.replace(wrong, right);
  };
  return mails
    .map((mail) => ({ ...mail, body: amended(mail) }))
    .flatMap(({ date, sender, body }) =>
      Object.entries(PROPOSALS).flatMap(([sort, wordings]) => {
        const slots = slotsIn(body, wordings);
        return slots && isAgreed(noteOf(sender, date))
          ? [{ sort: sort as Proposal['sort'], date, slots }]
          : [];
      }),
    );
}
