import type { Brief } from '../environment.ts';
import type { Reply } from '../message.ts';
import {
  ACTION_LABEL,
  findTool,
  isWhole,
  readExactly,
  readLoosely,
  type Candidate,
} from '../reading/forgive.ts';
import { ownPart } from '../reading/own-part.ts';
import { endsInFence } from '../reading/quoted.ts';
import { argumentValues, usableTools, type Call } from '../tool.ts';
import type { Protocol } from './protocol.ts';
import { describeForms, explainSpeech, text } from './text.ts';

const ACTION_LINE = new RegExp(`^(?=${ACTION_LABEL})`, 'im');
const MAX_ACTIONS = 20;

const isUsable = (call: Call, brief: Brief): boolean =>
  call.args !== undefined && Boolean(findTool(call, brief));

/** In a reply that the token limit cut, the last code block or line may be half of a statement, which must not run. */
function readForgivingly({ text, cut }: Reply, brief: Brief, last: boolean): Candidate | string {
  const closed = cut && endsInFence(text) ? text.slice(0, text.lastIndexOf('```')) : text;
  const exact = readExactly(closed, brief, last);
  if (typeof exact !== 'string' && exact.calls.some((call) => isUsable(call, brief))) return exact;
  const loose = readLoosely(cut ? closed.slice(0, closed.lastIndexOf('\n') + 1) : closed, brief);
  return loose ?? (cut && typeof exact !== 'string' ? 'The call is not complete.' : exact);
}

/** How many further actions a reply holds, of which the environment's parser takes no notice. */
function countSkipped(reply: string, { calls, form }: Candidate, brief: Brief): number {
  if (form === 'written') return 0;
  const values = (call: Call): string =>
    (argumentValues(call) ?? []).map((value) => JSON.stringify(value).replace(/^"|"$/g, '')).join();
  const isRun = (other: Call): boolean =>
    calls.some((call) => call.tool === other.tool && values(call).includes(values(other)));
  return reply
    .split(ACTION_LINE, MAX_ACTIONS)
    .filter((piece) => ACTION_LINE.test(piece))
    .map((piece) => readExactly(`\n${piece}`, brief, false))
    .filter(
      (reading) => typeof reading !== 'string' && reading.form !== 'speech' && !reading.calls.some(isRun),
    ).length;
}

/**
 * The same prompt as `text`, but with a tolerant parser, and with a reminder in place of an ending when a reply
 * cannot be parsed.
 */
export const lenient: Protocol = {
  ...text,
  read(reply, brief, last) {
    const reading = readForgivingly(reply, brief, last);
    return typeof reading === 'string'
      ? reading
      : { calls: reading.calls, skipped: countSkipped(reply.text, reading, brief) };
  },
  ownPart,
  wholeAction(text, brief) {
    const reading = endsInFence(text) ? '' : readExactly(text, brief, false);
    return typeof reading !== 'string' && isWhole(reading, text, brief) ? reading.calls : undefined;
  },
  remind: (brief) =>
    explainSpeech(brief) ??
    `I found no action in that reply. Write one in one of these forms.\n\n${describeForms(usableTools(brief))}`,
};
