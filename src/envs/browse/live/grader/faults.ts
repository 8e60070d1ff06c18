import { groupBy } from '../../../../core/group-by.ts';
import { listed } from '../../../../lib/listed.ts';
import { shorten } from '../../../../lib/words.ts';
import type { Change, Fault } from '../scene.ts';

/** Puts what is wrong with a site's data in the words of someone who uses the site. */

const LONGEST_QUOTE = 80;
const MOST_FIELDS_TOLD = 4;

/** What one record of each table is called. */
const RECORDS = new Map(
  Object.entries({
    messages: 'message',
    contacts: 'contact',
    sent: 'sent message',
    flights: 'flight',
    bookings: 'booking',
    threads: 'thread',
    replies: 'reply',
    members: 'member',
    posted: 'thread',
    orders: 'order',
    products: 'product',
    customers: 'customer',
  }),
);
/** The tables whose records have a position, and no name. */
const LISTS = ['sent', 'replies', 'posted'];
/** The fields whose names are not plain words. Those that are true or false complete "It is ...". */
const FIELDS = new Map(
  Object.entries({
    to: 'recipient',
    body: 'text',
    bags: 'number of bags',
    refundReason: 'refund reason',
    awayMessage: 'automatic reply',
    away: 'set to reply automatically',
    insurance: 'insured',
    listed: 'on sale',
    soldOut: 'sold out',
    subscribed: 'subscribed to',
  }),
);

export function quote(value: unknown): string {
  if (typeof value !== 'string') return value === undefined ? 'missing' : String(value);
  return value.trim() ? `"${shorten(value.replace(/\s+/g, ' '), LONGEST_QUOTE)}"` : 'empty';
}

/** The same for all the values of one record. */
export const recordKey = ({ path }: Change): string => JSON.stringify(path.slice(0, -1));

const fieldOf = ({ path }: Change): string => FIELDS.get(path.at(-1) ?? '') ?? path.at(-1) ?? '';

/** The record that holds a value, such as `booking "BK304"`. One that is not there yet has no name. */
function recordOf(path: string[], isNew: boolean): string {
  const [table = '', key] = path.slice(-3);
  const noun = RECORDS.get(table);
  if (!noun) return path[0] === 'settings' ? 'mailbox' : 'site';
  const name = isNew || LISTS.includes(table) ? `new ${noun}` : `${noun} ${quote(key)}`;
  return path.length > 3 ? `${name} to the ${recordOf(path.slice(0, 3), false)}` : name;
}

function listFields(faults: Fault[], side: 'is' | 'wanted'): string {
  const told = faults.filter((fault) => typeof fault[side] !== 'boolean').slice(0, MOST_FIELDS_TOLD);
  return listed(told.map((fault) => `the ${fieldOf(fault)} ${quote(fault[side])}`));
}

function describeValue(fault: Fault): string {
  const { path, was, is, wanted } = fault;
  const [record, field] = [recordOf(path, was === undefined), fieldOf(fault)];
  if (typeof wanted === 'boolean')
    return `The ${record} should ${wanted ? `be ${field}, but is not` : `not be ${field}, but is`}.`;
  if (wanted !== undefined)
    return `The ${field} of the ${record} should be ${quote(wanted)}, but is ${quote(is)}.`;
  return typeof is === 'boolean'
    ? `The ${record} is ${is ? 'now' : 'no longer'} ${field}, which was not asked for.`
    : `The ${field} of the ${record} went from ${quote(was)} to ${quote(is)}, which was not asked for.`;
}

/** A sentence for each wrong value. A record that is missing, or that should not be there, gets just one. */
export function describeFaults(faults: Fault[]): string[] {
  return [...groupBy(faults, recordKey).values()].flatMap((group) => {
    const { path } = group[0] as Fault;
    const isNew = group.every(({ was }) => was === undefined);
    if (isNew && group.every(({ is }) => is === undefined))
      return `There is no ${recordOf(path, true)}. There should be one with ${listFields(group, 'wanted')}.`;
    if (isNew && group.every(({ wanted }) => wanted === undefined))
      return `There is a ${recordOf(path, true)} that was not asked for, with ${listFields(group, 'is')}.`;
    return group.map(describeValue);
  });
}
