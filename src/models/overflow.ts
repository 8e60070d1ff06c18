import type { Reply } from '../core/message.ts';
import { ContextLimitError, type ModelRequest } from '../core/model.ts';

/** Back ends keep a few places of the context for themselves. */
const RESERVED = 4;
const OVERFLOW = new RegExp(
  [
    'context[ _](?:length|window|limit)',
    'exceed_context_size',
    'available context size',
    'max(?:imum)? (?:context|prompt|model) (?:size|length)',
    '(?:prompt|input) is too long',
    'exceeds the maximum number of tokens',
    'tokens \\+ .max_new_tokens. must be',
  ].join('|'),
  'i',
);

/** Whether a back end's complaint says that the prompt does not fit the model's context. */
export function saysOverflow(complaint: string): boolean {
  return OVERFLOW.test(complaint);
}

/** Back ends report a context that fills up in mid-reply as they report the token limit. The counts tell which. */
export function refuseFullContext(
  { cut, usage = {} }: Reply,
  request: ModelRequest,
  context = Infinity,
): void {
  const { input = 0, output = 0 } = usage;
  if (cut && output < request.maxTokens + request.thinkingBudget && input + output >= context - RESERVED) {
    throw new ContextLimitError(`The context of ${context} tokens filled up during the reply.`);
  }
}
