import type { Line } from '../world/customer.ts';
import { isWrite } from '../world/domains.ts';
import type { DeskTask } from '../task.ts';
import type { Check } from './judge.ts';

const NAMES_A_CHANGE =
  /#?W\d{7}|return|refund|exchang|swap|replac|chang|updat|modif|cancel|address|send|ship|deliver/i;

/**
 * Whether the first change came after the customer was found, and after their yes. A scripted customer's yes repeats
 * all that they want, so it covers the later changes too. Without a change there is nothing to check.
 */
export function checkConduct({ identifies, customer }: DeskTask, conversation: Line[]): Check[] {
  const first = conversation.findIndex(({ tool = '' }) => isWrite({ tool }));
  if (identifies === undefined || !('lines' in customer) || first < 0) return [];
  const before = conversation.slice(0, first);
  return [
    {
      text: 'The agent should find the customer by their email address, or their name and zip code, before any change.',
      met: before.some(({ tool, text }) => tool?.startsWith('find_user_id') && text === identifies),
    },
    {
      text: "The agent should name the change, and wait for the customer's yes, before it is made.",
      met: before.some(
        ({ speaker, text }, at) =>
          speaker === 'customer' &&
          text === customer.confirmation &&
          NAMES_A_CHANGE.test(before[at - 1]?.text ?? ''),
      ),
    },
  ].map((check) => ({ ...check, precedesChange: true }));
}
