import type { Table } from './world/domain.ts';
import type { DomainName } from './world/domains.ts';
import type { Line } from './world/customer.ts';
import { titleOf } from './grader/fields.ts';
import type { Finding } from './grader.ts';
import type { Check } from './grader/judge.ts';

/** A record that the agent has opened. */
export interface Card {
  id: string;
  kind: 'order' | 'reservation' | 'customer';
  title: string;
  /** `was` is present where the agent has changed the field, and empty where it has added it. A field that is gone has no `value`. */
  fields: { label: string; value: string; was?: string }[];
  /** A customer's order ids. */
  orders?: string[];
  /** An airline customer's reservation ids. */
  reservations?: string[];
}

export interface RetailScene {
  /** Absent for the shop. */
  domain?: DomainName;
  /** What was spoken in this turn alone. */
  lines: Line[];
  cards: Card[];
  /** Present once the episode is over. */
  review?: { findings: Finding[]; checks: Check[]; scenario?: string };
}

function changesOf({ fieldsOf }: Table, record: object, original?: object): Card['fields'] {
  const [fields, before] = [fieldsOf(record), original && fieldsOf(original)];
  return [...new Set([...fields.keys(), ...(before?.keys() ?? [])])].map((label) => {
    const [value, was] = [fields.get(label) ?? '', before?.get(label) ?? ''];
    return { label, value, ...(was !== value && { was }) };
  });
}

export function cardsOf(tables: Table[]): Card[] {
  return tables.flatMap((table) =>
    [...table.opened].map(([id, record]) => ({
      id,
      kind: table.kind,
      title: titleOf(table, id),
      fields: changesOf(table, record, table.original[id]),
      ...table.cardOf?.(record),
    })),
  );
}
