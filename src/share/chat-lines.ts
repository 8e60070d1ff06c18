import * as z from 'zod/mini';
import { valueIf } from '../core/check.ts';
import type { Message, ToolCall } from '../core/message.ts';

/** A message with its reasoning set apart. */
export interface Line extends Message {
  reasoning?: string;
  /**
   * Marks an assistant message that should not be trained on: one that the agent did not write, such as a worked
   * example, or one that held no action.
   */
  discounted?: boolean;
}

const functionSchema = z.object({ name: z.string(), arguments: z.optional(z.unknown()) });
const callSchema = z.object({ id: z._default(z.string(), ''), function: functionSchema });
/** The Responses API has calls and their results as items of their own. */
const itemSchema = z.object({ call_id: z.string(), output: z.optional(z.unknown()) });
const ROLES: Message['role'][] = ['system', 'user', 'assistant', 'tool'];

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return content == null ? '' : JSON.stringify(content);
  return content.map((part) => textOf((part as { text?: unknown } | null)?.text ?? part)).join('\n');
}

function toCall({ id, function: { name, arguments: args = {} } }: z.infer<typeof callSchema>): ToolCall {
  return { id, name, arguments: typeof args === 'string' ? args : JSON.stringify(args) };
}

/** Reads a message that another program has logged in OpenAI's chat form. */
export function fromChat(message: Record<string, unknown>): Line {
  const { role, content, tool_calls, tool_call_id, weight } = message;
  const [item, called] = [valueIf(itemSchema, content), valueIf(functionSchema, content)];
  if (item && called)
    return { role: 'assistant', content: '', calls: [toCall({ id: item.call_id, function: called })] };
  if (item) return { role: 'tool', content: textOf(item.output), callId: item.call_id };
  const calls = valueIf(z.array(callSchema), tool_calls);
  return {
    role: ROLES.find((known) => known === role) ?? 'user',
    content: textOf(content),
    reasoning: textOf(message.reasoning_content ?? message.reasoning) || undefined,
    calls: calls?.length ? calls.map(toCall) : undefined,
    callId: typeof tool_call_id === 'string' ? tool_call_id : undefined,
    discounted: weight === 0,
  };
}
