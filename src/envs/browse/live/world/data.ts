import * as z from 'zod/mini';

/**
 * The data that each site stores. Records are keyed by text that the site shows, so that a check's path is
 * readable.
 */

const text = z.string();
const flag = z.boolean();
const number = z.number();

function keyed<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniRecord<typeof text, z.ZodMiniObject<Shape>> {
  return z.record(text, z.object(shape));
}

const SINGLE_SITES = {
  mail: z.object({
    messages: keyed({
      from: text,
      date: text,
      body: text,
      folder: z.enum(['Inbox', 'Archive', 'Trash']),
      starred: flag,
    }),
    contacts: keyed({ address: text, team: text }),
    sent: z.array(z.object({ to: text, subject: text, body: text })),
    settings: z.object({ signature: text, away: flag, awayMessage: text }),
  }),
  travel: z.object({
    flights: keyed({
      from: text,
      to: text,
      date: text,
      departs: text,
      stops: number,
      price: number,
      soldOut: flag,
    }),
    bookings: keyed({
      flight: text,
      passenger: text,
      seat: text,
      bags: text,
      meal: text,
      insurance: flag,
      flexible: flag,
      cancelled: flag,
    }),
    help: z.record(text, text),
  }),
  forum: z.object({
    threads: keyed({
      board: text,
      author: text,
      body: text,
      votes: number,
      upvoted: flag,
      subscribed: flag,
      locked: flag,
      replies: z.array(z.object({ author: text, text })),
    }),
    members: keyed({ city: text, joined: number }),
    posted: z.array(z.object({ board: text, title: text, body: text })),
  }),
  admin: z.object({
    orders: keyed({
      customer: text,
      product: text,
      quantity: number,
      total: number,
      status: text,
      refundReason: text,
    }),
    products: keyed({ price: number, stock: number, listed: flag }),
    customers: keyed({ city: text, tier: text }),
  }),
};

/** The records whose next change is reported as made, and lost. */
const lostSaves = z.record(text, flag);
export type LostSaves = z.infer<typeof lostSaves>;

const { mail, travel, forum, admin } = SINGLE_SITES;

export const STATE_SCHEMAS = {
  ...SINGLE_SITES,
  /** All four sites at once. No two of them have a table of the same name. */
  office: z.object({ ...mail.shape, ...travel.shape, ...forum.shape, ...admin.shape, lostSaves }),
};

export type SiteName = keyof typeof STATE_SCHEMAS;
export type StateOf<Site extends SiteName> = z.infer<(typeof STATE_SCHEMAS)[Site]>;
