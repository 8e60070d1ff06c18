import { BLOCK_KG, BULLETINS, CROPS, ENTRIES } from '../../../../../fixtures/toolbox/payout.ts';
import { groupBy } from '../../../../core/group-by.ts';
import { sum } from '../../../../core/statistics.ts';
import { readerOf } from '../../../kit/wording.ts';
import { dateAfter } from './calendar.ts';
import { linesLike, type Reckoner } from './reckoner.ts';

interface Ticket {
  ticket: string;
  day: string;
  time: string;
  account: string;
  plate: string;
  crop: string;
  gross: number;
  tare: number;
}

const [readEntry, readBulletin] = [readerOf(ENTRIES), readerOf(BULLETINS)];

/** A bridge's tickets in the order of their numbers. Each day starts with the block, which shows the day's error. */
function calibrate(tickets: Ticket[], handles: (mechanism: string) => boolean): Ticket[] {
  let [days, block] = [-1, BLOCK_KG];
  return tickets.flatMap((ticket) => {
    if (ticket.plate === 'TEST') {
      [days, block] = [days + 1, handles('drift') ? ticket.gross : BLOCK_KG];
      return [];
    }
    const day = handles('clock') ? dateAfter(tickets[0]?.day ?? '', days) : ticket.day;
    return {
      ...ticket,
      day,
      gross: (ticket.gross * BLOCK_KG) / block,
      tare: (ticket.tare * BLOCK_KG) / block,
    };
  });
}

/** What a grower is owed, from the text of the request, the attachments and the bulletins. */
export const reckonPayout: Reckoner = (text) => {
  const [, account] = /\(account (\w+)\)/.exec(text) ?? [];
  const [, manager] = /by the manager, (.+),/.exec(text) ?? [];
  const growers = linesLike(text, /^(G\d+),([^,]+),([^,]+),(\w+),(\w+)$/gm);
  const accountOf = (name = ''): string | undefined => growers.find((row) => row.includes(name))?.[0];
  const exported = linesLike(text, /^([NS]\d+),([\d-]+),([\d:]+),(\w*),(\w+),(\w*),(\d+),(\d+)$/gm).map(
    ([ticket = '', day = '', time = '', account = '', plate = '', crop = '', gross, tare]): Ticket => ({
      ...{ ticket, day, time, account, plate, crop },
      ...{ gross: Number(gross), tare: Number(tare) },
    }),
  );
  const book = linesLike(text, /^(\d+)\. ([\d-]{10}), ([^:]+): (.*)$/gm).map(
    ([number, day = '', author, words = '']) => ({ number, day, author, ...readEntry(words) }),
  );
  const typed = linesLike(text, /^([\d-]{10}),(\d+),(\d+),(\d+)$/gm);
  const bulletins = text
    .split('\n')
    .filter((line) => line.includes('week from'))
    .map(readBulletin);

  return (overlooked) => {
    const handles = (mechanism: string): boolean => mechanism !== overlooked;
    const saying = (says: string): typeof book => book.filter((entry) => entry.says === says);
    const sequel = (says: string, { number }: (typeof book)[number]): Record<string, string> | undefined =>
      saying(says).find(({ slots }) => slots.entry === number)?.slots;

    const known = new Set(exported.map(({ ticket }) => ticket));
    const slips = saying('docket')
      .filter(({ slots }) => handles('missing') && !known.has(slots.ticket ?? ''))
      .map(({ slots }) => ({
        ...(slots as unknown as Ticket),
        ...{
          time: '',
          account: accountOf(slots.plate) ?? '',
          gross: Number(slots.gross),
          tare: Number(slots.tare),
        },
      }));
    const ordered = [...exported, ...slips].sort((a, b) => (a.ticket < b.ticket ? -1 : 1));
    const weighed = [...groupBy(ordered, ({ ticket }) => ticket.charAt(0)).values()].flatMap((tickets) =>
      calibrate(tickets, handles),
    );
    const firsts = (tickets: Ticket[], keyOf: (ticket: Ticket) => unknown[]): Ticket[] =>
      [...groupBy(tickets, (ticket) => keyOf(ticket).join()).values()].map(([first]) => first as Ticket);
    const sent = handles('resent')
      ? firsts(weighed, ({ ticket, plate, time, gross }) => [ticket.charAt(0), plate, time, gross])
      : weighed;
    const loads = handles('reweighed')
      ? sent.filter(
          (load) =>
            load.ticket.startsWith('N') ||
            !sent.some(({ ticket, plate, day }) => plate === load.plate && day === load.day && ticket < 'S'),
        )
      : sent;

    const loans = saying('loan').flatMap((entry): Record<string, string>[] => {
      const longer = sequel('longer', entry);
      if (!longer && !handles('lent')) return [];
      return [{ ...entry.slots, ...(handles('kept-longer') && longer) }];
    });
    const ownerOf = ({ plate, day, account: keyed }: Ticket): string | undefined => {
      const loan = loans.find(
        ({ from = '', to = '', ...rest }) => rest.plate === plate && from <= day && day <= to,
      );
      return loan ? accountOf(loan.who) : handles('miskeyed') ? accountOf(plate) : keyed;
    };
    const rejected = saying('rejected').flatMap((entry) => {
      const meant = sequel('meant', entry);
      if (sequel('undone', entry)) return handles('reinstated') ? [] : entry.slots.ticket;
      if (meant) return (handles('misnumbered') ? meant : entry.slots).ticket;
      return handles('rejected') ? entry.slots.ticket : [];
    });
    const premiums = saying('premium').filter(({ author, day }) =>
      author === manager
        ? handles('premium')
        : handles('deputy') &&
          saying('deputy').some(
            ({ slots: { who, from = '', to = '' } }) => who === author && from <= day && day <= to,
          ),
    );

    const priceOf = ({ day, crop }: Ticket): number => {
      const [week, ...copied] = typed.findLast(([from = '']) => from <= day) ?? [];
      const [first, ...later] = bulletins.filter(({ slots }) => slots.week === week);
      const revised = handles('revised-price') && later.find(({ slots }) => slots.crop === crop)?.slots.price;
      const base = revised || (handles('copied-price') ? first?.slots[crop] : copied[CROPS.indexOf(crop)]);
      const extras = premiums.filter(
        ({ slots }) => accountOf(slots.who) === account && slots.crop === crop && (slots.from ?? '') <= day,
      );
      return Number(base) + sum(extras.map(({ slots }) => Number(slots.amount)));
    };
    const paid = loads.filter((load) => ownerOf(load) === account && !rejected.includes(load.ticket));
    return (sum(paid.map((load) => (load.gross - load.tare) * priceOf(load))) / 1000).toFixed(2);
  };
};
