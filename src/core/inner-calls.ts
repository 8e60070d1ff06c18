import type { InnerCall, Log, Step } from './episode.ts';
import { sameJson } from './json.ts';
import { replyMessage, type Message } from './message.ts';
import type { Offer } from './protocols/protocol.ts';

type Request = Offer & { messages: Message[] };

/** How many of the latest calls are tried as the one that a new call continues. */
const LOOK_BACK = 8;

/** Every model call that a design made in an episode, in order. */
export function innerCallsOf({ steps, pending = [] }: Pick<Log, 'steps' | 'pending'>): InnerCall[] {
  return [...steps.flatMap(({ inner = [] }) => inner), ...pending];
}

/** How many replies the model has given in an episode, with or without a design. */
export function repliesGiven({ steps, pending = [] }: Pick<Log, 'steps' | 'pending'>): number {
  return steps.reduce((given, { inner }) => given + (inner?.length ?? 1), pending.length);
}

/** The index among a step's calls of the one whose reply was acted on, or -1 if the design acted in its own words. */
export function actedCall({ reply, inner = [] }: Step): number {
  return inner.findIndex(
    (call) => call.reply.text === reply.text && sameJson(call.reply.calls ?? [], reply.calls ?? []),
  );
}

/** The whole request of each call, and its conversation with the reply added. */
export function expandCalls(calls: InnerCall[]): { request: Request; history: Message[] }[] {
  const expanded: ReturnType<typeof expandCalls> = [];
  for (const { back = 0, keep, add, offer, reply } of calls) {
    const base = expanded[expanded.length - back];
    const messages = [...(base?.history.slice(0, keep) ?? []), ...add];
    const { tools, schema } = offer ?? base?.request ?? {};
    expanded.push({ request: { tools, schema, messages }, history: [...messages, replyMessage(reply)] });
  }
  return expanded;
}

/** A call as the log stores it: as a change to the earlier call with which it has most in common. */
export function logCall(
  log: Log,
  { messages, tools, schema, label }: Request & { label?: string },
  { reply, ms }: Pick<InnerCall, 'reply' | 'ms'>,
): InnerCall {
  const earlier = expandCalls(innerCallsOf(log)).slice(-LOOK_BACK).reverse();
  const shared = earlier.map(({ history }) => {
    const changed = messages.findIndex((message, index) => !sameJson(message, history[index]));
    return changed < 0 ? messages.length : changed;
  });
  const keep = Math.max(0, ...shared);
  const base = earlier[shared.indexOf(keep)];
  const isSameOffer = sameJson([tools, schema], [base?.request.tools, base?.request.schema]);
  return {
    label,
    back: base && shared.indexOf(keep) + 1,
    keep,
    add: messages.slice(keep),
    offer: isSameOffer ? undefined : { tools, schema },
    reply,
    ms,
  };
}
