import type { Brief } from '../environment.ts';
import type { Call, Tool } from '../tool.ts';
import { findJsonCalls } from './json-calls.ts';
import type { Protocol } from './protocol.ts';

const BOLD_LABEL = /^[ \t#>-]*\*\*([\w ]{1,24}?)(?::\*\*|\*\*:)/gm;

export function describeForms(tools: Tool[]): string {
  return tools.map((tool) => `${tool.description}\n${tool.write(tool.sample)}`).join('\n\n');
}

function writeCall({ tool: name, args }: Call, { tools, hiddenTools = [] }: Brief): string {
  const tool = [...tools, ...hiddenTools].find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`No tool is named ${name}.`);
  return tool.write(tool.parameters.parse(args));
}

function readForgivingly(text: string, brief: Brief, last: boolean): Call[] | string {
  const strict = brief.read(text, last);
  if (typeof strict !== 'string') return strict;
  const tidied = text.replace(/\r\n?/g, '\n').replace(BOLD_LABEL, '$1:');
  const attempts = [brief.read(tidied, last), findJsonCalls(tidied, brief.tools), brief.readLoosely(tidied)];
  return attempts.find((calls) => typeof calls !== 'string' && calls.length > 0) ?? strict;
}

/** The paper's protocol: a fixed form in plain text, read by upstream's own rules. */
export const text: Protocol = {
  speaker: 'user',
  explain: (brief) =>
    brief.spoken ??
    'In each reply, first say in a sentence or two what you plan, then take one action, ' +
      `written exactly in one of these forms.\n\n${describeForms(brief.tools)}\n\n` +
      (brief.parallel ? 'You may also take several actions in one reply, each on a line of its own. ' : '') +
      'A program reads your reply, and it understands no other form.',
  offer: () => ({}),
  read: (reply, brief, last) => brief.read(reply.text, last),
  write: ({ thought, calls }, brief) => ({
    text: [brief.spoken ? '' : thought, ...calls.map((call) => writeCall(call, brief))]
      .filter(Boolean)
      .join('\n'),
  }),
};

/** The same prompt as `text`, with a forgiving reader and a second chance. */
export const lenient: Protocol = {
  ...text,
  read(reply, brief, last) {
    const reading = readForgivingly(reply.text, brief, last);
    return typeof reading === 'string' ? reading : reading.map((call) => brief.mend?.(call) ?? call);
  },
  remind: (brief) =>
    brief.spoken ??
    `I found no action in that reply. Write one in one of these forms.\n\n${describeForms(brief.tools)}`,
};
