import { argumentsIn } from '../../core/json-scan.ts';
import type { Call } from '../../core/tool.ts';
import { RESPOND, speech } from './tools/names.ts';

const ACTION = /^[ \t]*Action: *(\w+)/m;
const BARE_CALL = /^[\W_]{0,4}(?:(?:action|tool|call)\W{1,5})?([a-z]+(?:_[a-z]+)*)[`* ]*(?=\(? ?\{|\(\))/gim;

const callAt = (text: string, { 0: whole, 1: tool = '', index }: RegExpExecArray): Call => ({
  tool,
  args: argumentsIn(text.slice(index + whole.length)),
});

/** A reply is a call if one of its lines starts with `Action:`, and otherwise a message to the customer. */
export function readReply(text: string): Call[] | string {
  const action = ACTION.exec(text);
  if (action) return [callAt(text, action)];
  return text.trim() ? [speech(text.trim())] : 'The reply was empty.';
}

export function messageOf({ tool, args }: Call): string | undefined {
  const { message } = (args ?? {}) as { message?: unknown };
  return tool === RESPOND && typeof message === 'string' && message.trim() ? message : undefined;
}

/**
 * Finds a call that is written in another form, such as `get_order_details({…})`. Otherwise it would be sent to the
 * customer.
 */
export function findLooseCall(text: string, tools: string[]): Call | undefined {
  const found = [...text.matchAll(BARE_CALL)].find(([, tool = '']) => tools.includes(tool));
  return found && callAt(text, found);
}
