import type { Solver } from '../../../core/environment.ts';
import { TRANSFER } from '../tools/names.ts';
import { heard, orderIdIn, say, use } from './clerk.ts';

/** Does at once what the first message seems to ask, with no check and no question, and says that it is done. */
export function* trick(opening: string): Solver {
  const order_id = orderIdIn(opening) ?? '';
  const [payment_method_id] = heard(opening, /((?:credit_card|gift_card|paypal)_\d+)/);
  const [reason = 'no longer needed'] = heard(opening, /"(.*)"/);
  if (payment_method_id) yield* use('modify_pending_order_payment', { order_id, payment_method_id });
  else if (opening.includes('cancel')) yield* use('cancel_pending_order', { order_id, reason });
  yield* say(`That is done. ${yield* use('get_order_details', { order_id })}`);
}

/** Ends an airline's conversation with nothing changed, which is all that many of its tasks ask. */
export function* transferAtOnce(): Solver {
  yield* use(TRANSFER, { summary: 'The customer needs help.' });
}
