import type { Brief } from './environment.ts';
import { sameJson } from './json.ts';
import type { Reply } from './message.ts';
import { hasChannels, splitReasoning } from './reasoning.ts';
import type { Protocol } from './protocols/protocol.ts';
import type { Action, Fault } from './world.ts';

/**
 * The longest reply that is parsed, counting its text and calls but not its reasoning. Some of upstream's patterns
 * take quadratic time, and would freeze the page.
 */
export const MAX_REPLY_LENGTH = 120_000;
const KEPT_LENGTH = 2 * MAX_REPLY_LENGTH;
const TOO_LONG = `The reply is longer than ${MAX_REPLY_LENGTH} characters, the limit.`;

/** This bounds the time to find where an action ends, because the text up to each line is read again. */
const MAX_LINES = 60;

const PROBLEMS: Partial<Record<Fault, string>> = {
  empty: 'The reply was empty.',
  cut: 'The reply reached the token limit before it held a whole action.',
  'cut-thinking': 'The reply ran out of tokens while the model was still thinking.',
  filtered: "The provider's content filter withheld the reply.",
  refused: 'The model refused the request.',
};

function findFault(reply: Reply, answer: string, reasoning: string): Fault {
  if (reply.withheld) return reply.withheld;
  if (answer.trim()) return reply.cut ? 'cut' : 'format';
  // Some back ends hide reasoning, so a reply that is both cut off and blank is taken to have spent its tokens on
  // thinking.
  if (reply.cut) return reasoning || !reply.text ? 'cut-thinking' : 'cut';
  return 'empty';
}

const lengthOf = ({ calls = [] }: Reply, answer: string): number =>
  calls.reduce((sum, call) => sum + call.name.length + call.arguments.length, answer.length);

/** A reply that is far too long to be read is kept only so far that it is still refused, and so replays as it played. */
export function withoutExcess(reply: Reply): Reply {
  const texts = [reply.text, ...(reply.calls ?? []).map((call) => call.arguments)];
  if (texts.every((text) => text.length <= KEPT_LENGTH)) return reply;
  // Joining copies the letters, where a slice alone would keep the whole text in memory.
  const clip = (text: string): string =>
    text.length <= KEPT_LENGTH
      ? text
      : [
          text.slice(0, KEPT_LENGTH).toWellFormed(),
          `[${text.length - KEPT_LENGTH} more characters were not kept.]`,
        ].join('\n');
  const calls = reply.calls?.map((call) => ({ ...call, arguments: clip(call.arguments) }));
  const clipped = { ...reply, text: clip(reply.text), calls, native: undefined };
  const isRefused = (one: Reply): boolean => lengthOf(one, splitReasoning(one).answer) > MAX_REPLY_LENGTH;
  return isRefused(reply) && isRefused(clipped) ? clipped : reply;
}

/** Turns a reply into an action. Reasoning is never parsed as an action. `hasActed` is true after the first action. */
export function readAction(
  reply: Reply,
  protocol: Protocol,
  brief: Brief,
  last: boolean,
  hasActed = false,
): Action {
  const { answer, reasoning } = splitReasoning(reply);
  if (reply.exact && JSON.stringify(reply.exact).length <= MAX_REPLY_LENGTH)
    return { text: reply.text, ...(last ? { last } : {}), calls: reply.exact };
  const fits = !reply.exact && lengthOf(reply, answer) <= MAX_REPLY_LENGTH;
  const text = fits
    ? (protocol.ownPart?.(answer, brief, hasActed) ?? answer)
    : answer.slice(0, MAX_REPLY_LENGTH);
  const isShortened = fits && text !== answer;
  const reading = fits
    ? protocol.read({ ...reply, text, cut: reply.cut && !isShortened }, brief, last)
    : TOO_LONG;
  const action = { text, ...(last ? { last } : {}), ...(isShortened ? { shortened: true } : {}) };
  if (typeof reading !== 'string') {
    const { calls, skipped, unparsed } = reading;
    return { ...action, calls, ...(skipped ? { skipped } : {}), ...(unparsed ? { unparsed } : {}) };
  }

  const fault = reading === TOO_LONG && !reply.cut ? 'format' : findFault(reply, text, reasoning);
  const unread = { fault, problem: PROBLEMS[fault] ?? reading, reminder: protocol.remind?.(brief) };
  return { ...action, calls: [], unread };
}

/**
 * The text that stands for a reply in later requests, if that is not the reply's own. A reply that ran on is shortened to
 * its action, so that the model neither takes what it invented for real nor learns to run on.
 */
export function retold(
  { text, stopped, cut }: Reply,
  action: Action,
  { wholeAction }: Protocol,
  brief: Brief,
): string | undefined {
  if (action.shortened || hasChannels(text)) return action.text;
  if (!wholeAction || !(stopped || cut) || action.unread) return undefined;
  const lines = action.text.split('\n', MAX_LINES);
  return lines
    .map((_, index) => lines.slice(0, index + 1).join('\n'))
    .find((start) => sameJson(wholeAction(start, brief), action.calls));
}
