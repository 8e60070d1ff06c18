import * as z from 'zod/mini';
import { parseRecord } from '../lib/json-records.ts';
import type { Agent } from '../core/agent.ts';
import { check } from '../core/check.ts';
import { repliesGiven } from '../core/inner-calls.ts';
import type { Reply } from '../core/message.ts';
import type { TextFile } from '../core/pack.ts';
import { noop } from './noop.ts';

const functionCallSchema = z.object({ name: z.string(), arguments: z.optional(z.unknown()) });

/** Plain text, or an assistant message in OpenAI's chat form. */
const scriptedReplySchema = z.union([
  z.string(),
  z.object({
    content: z.nullish(z.string()),
    tool_calls: z.nullish(z.array(z.union([z.object({ function: functionCallSchema }), functionCallSchema]))),
  }),
]);

/** The replies for each task id. */
export const scriptSchema = z.record(z.string(), z.array(scriptedReplySchema));
export type Script = z.infer<typeof scriptSchema>;

export function readScript({ name, text }: TextFile): Script {
  return check(scriptSchema, parseRecord({ place: name, source: text }), name);
}

function toReply(scripted: z.infer<typeof scriptedReplySchema>, step: number): Reply {
  if (typeof scripted === 'string') return { text: scripted };
  const calls = scripted.tool_calls?.map((call, index) => {
    const { name, arguments: args = {} } = 'function' in call ? call.function : call;
    return {
      id: `call_${step}_${index}`,
      name,
      arguments: typeof args === 'string' ? args : JSON.stringify(args),
    };
  });
  return { text: scripted.content ?? '', calls };
}

/** Gives fixed replies, one for each call to the model, and does nothing once they run out. */
export function scripted(script: Script): Agent {
  return (seat) => ({
    async reply(request) {
      const step = repliesGiven(seat.log);
      const reply = Object.hasOwn(script, seat.task.id) ? script[seat.task.id]?.[step] : undefined;
      return reply === undefined ? noop(seat).reply(request) : toReply(reply, step);
    },
  });
}
