import type { Brief } from './environment.ts';
import { splitReasoning, type Reply } from './message.ts';
import type { Protocol } from './protocols/protocol.ts';
import type { Action, Fault } from './world.ts';

/** Of a reply's text and calls, without its reasoning. Some of upstream's patterns are quadratic, and run on the page. */
export const MAX_REPLY_LENGTH = 120_000;
const TOO_LONG = `The reply is longer than ${MAX_REPLY_LENGTH} characters, the limit.`;

const PROBLEMS: Partial<Record<Fault, string>> = {
  empty: 'The reply was empty.',
  cut: 'The reply reached the token limit before it held a whole action.',
  'cut-thinking': 'The reply ran out of tokens while the model was still thinking.',
};

function findFault(reply: Reply, answer: string, reasoning: string): Fault {
  if (answer.trim()) return reply.cut ? 'cut' : 'format';
  // Some back ends hide reasoning, so a reply that is both cut and blank spent its tokens there too.
  if (reply.cut) return reasoning || !reply.text ? 'cut-thinking' : 'cut';
  return 'empty';
}

/** Turns a reply into an action. Reasoning is never read as one. */
export function readAction(reply: Reply, protocol: Protocol, brief: Brief, last: boolean): Action {
  const { answer, reasoning } = splitReasoning(reply);
  const length = (reply.calls ?? []).reduce(
    (sum, call) => sum + call.name.length + call.arguments.length,
    answer.length,
  );
  const reading =
    length > MAX_REPLY_LENGTH ? TOO_LONG : protocol.read({ ...reply, text: answer }, brief, last);
  const action = { text: answer.slice(0, MAX_REPLY_LENGTH), ...(last ? { last } : {}) };
  if (typeof reading !== 'string') return { ...action, calls: reading };

  const fault = reading === TOO_LONG && !reply.cut ? 'format' : findFault(reply, answer, reasoning);
  const unread = { fault, problem: PROBLEMS[fault] ?? reading, reminder: protocol.remind?.(brief) };
  return { ...action, calls: [], unread };
}
