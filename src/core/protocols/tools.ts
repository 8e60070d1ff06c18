import { declareFunction } from '../declare-function.ts';
import type { Brief } from '../environment.ts';
import { findTool, readExactly } from '../reading/forgive.ts';
import { ownPart } from '../reading/own-part.ts';
import { findWrittenCalls } from '../reading/written-calls.ts';
import { readToolCall, type Call } from '../tool.ts';
import type { Protocol } from './protocol.ts';
import { describeForms, text } from './text.ts';

const NO_CALL = 'The reply called no tool.';

const isInWords = (call: Call, brief: Brief): boolean => findTool(call, brief)?.inWords ?? false;

function explain({ tools, actsOnly, spoken }: Brief): string {
  const forms = describeForms(tools.filter(({ inWords }) => inWords));
  const rest = forms
    ? (spoken ?? `Only this is written as a reply with no call.\n\n${forms}`)
    : 'Words outside a tool call change nothing.';
  return `Act by calling the tools that you are given${actsOnly ? ', and write nothing beside a call' : ''}. ${rest}`;
}

/** Function calling, as the back end implements it. */
export const tools: Protocol = {
  speaker: 'system',
  explain,
  offer: (brief) => ({ tools: brief.tools.filter(({ inWords }) => !inWords).map(declareFunction) }),
  read(reply, brief, last) {
    if (reply.calls?.length) {
      return { calls: reply.calls.map(readToolCall) };
    }
    // The environment's text form is not on offer here, except for the tools that are written in words.
    const inWords: Brief = {
      ...brief,
      mend: undefined,
      read(text) {
        const calls = brief.read(text, last);
        return typeof calls !== 'string' && calls.every((call) => isInWords(call, brief)) ? calls : NO_CALL;
      },
    };
    const reading = readExactly(reply.text, inWords, last);
    if (typeof reading === 'string' || (reply.cut && reading.calls.some(({ args }) => args === undefined)))
      return NO_CALL;
    return { calls: reading.calls, unparsed: reading.form === 'written' };
  },
  ownPart,
  // Any other text may be the preface to a call that the server sends apart from it.
  wholeAction(text, { tools }) {
    const written = findWrittenCalls(text, tools);
    const isWhole =
      written.length > 0 && written.every(({ call, marked }) => marked && call.args !== undefined);
    return isWhole ? written.map(({ call }) => call) : undefined;
  },
  remind: (brief) => `That reply called no tool. ${explain(brief)}`,
  write(move, brief, id) {
    if (move.calls.some((call) => isInWords(call, brief))) return text.write(move, brief, id);
    const calls = move.calls.map(({ tool, args }, index) => ({
      id: `call_${id}_${index}`,
      name: tool,
      arguments: JSON.stringify(args),
    }));
    return { text: brief.actsOnly ? '' : move.thought, calls };
  },
};
