import type { Step } from '../../../core/episode.ts';
import type { Call } from '../../../core/tool.ts';
import type { Card } from '../scene.ts';
import { RESERVATION_ID, TRAVELLER_ID } from '../tools/ids.ts';
import type { SeenProduct } from '../tools/seen.ts';
import type { Order } from '../world/desk/records.ts';
import { CANCEL_REASONS } from '../world/desk/writes.ts';
import type { DomainName } from '../world/domains.ts';

/** The calls that a person can make with one click. */

export interface Shortcut {
  label: string;
  call: Call;
}

/** Something that can be looked up, and the call that does it. */
type Lead = [id: string, call: Call];

const openUser = (user_id: string): Call => ({ tool: 'get_user_details', args: { user_id } });
const openOrder = (order_id: string): Call => ({ tool: 'get_order_details', args: { order_id } });
const openReservation = (reservation_id: string): Call => ({
  tool: 'get_reservation_details',
  args: { reservation_id },
});

const leadsTo = (open: (id: string) => Call, ids: string[] | null): Lead[] =>
  ids?.map((id) => [id, open(id)]) ?? [];

type Played = Pick<Step, 'action' | 'turn'>[];

const LEADS: Record<DomainName, (said: string, steps: Played) => Lead[]> = {
  retail(said, steps) {
    const found = steps.flatMap(({ action, turn }) => {
      const id = action.calls[0]?.tool.startsWith('find_user_id') && turn.observations?.[0]?.text;
      return id && !id.startsWith('Error') ? [id] : [];
    });
    const emails = found.length > 0 ? [] : said.match(/[\w.]+@[\w.]+\w/g);
    return [
      ...leadsTo((email) => ({ tool: 'find_user_id_by_email', args: { email } }), emails),
      ...leadsTo(openOrder, said.match(/#W\d+/g)),
      ...leadsTo(openUser, found),
    ];
  },
  airline: (said) => [
    ...leadsTo(openUser, said.match(TRAVELLER_ID)),
    ...leadsTo(openReservation, said.match(RESERVATION_ID)),
  ],
};

/** Looks up what the customer has `said` or a search has found, unless its card is open. */
export function leadsOf(domain: DomainName, said: string, steps: Played, cards: Card[]): Shortcut[] {
  return [...new Map(LEADS[domain](said, steps))]
    .filter(([lead]) => !cards.some(({ id }) => id === lead))
    .map(([lead, call]) => ({ label: `Look up ${lead}`, call }));
}

/** Looks up the products of an order whose cards are not open. */
export function productLeads(order: Order | undefined, open: SeenProduct[]): Shortcut[] {
  return [...new Map(order?.items.map(({ name, product_id }) => [name, product_id]))]
    .filter(([, id]) => !open.some(({ product_id }) => product_id === id))
    .map(([name, product_id]) => ({
      label: `Options of ${name}`,
      call: { tool: 'get_product_details', args: { product_id } },
    }));
}

export function shortcutsOn({ id, kind, fields, orders = [], reservations = [] }: Card): Shortcut[] {
  const status = fields.find(({ label }) => label === 'Status')?.value;
  const linked = new Map([...leadsTo(openOrder, orders), ...leadsTo(openReservation, reservations)]);
  const shortcuts = [...linked].map(([other, call]) => ({ label: `Open ${other}`, call }));
  for (const reason of status === 'pending' ? CANCEL_REASONS : [])
    shortcuts.push({
      label: `Cancel: ${reason}`,
      call: { tool: 'cancel_pending_order', args: { order_id: id, reason } },
    });
  if (kind === 'reservation' && status !== 'cancelled')
    shortcuts.push({
      label: `Cancel ${id}`,
      call: { tool: 'cancel_reservation', args: { reservation_id: id } },
    });
  return shortcuts;
}
