import * as z from 'zod/mini';
import { defineTool, type Call, type Tool } from '../../../core/tool.ts';

export const IMPOSSIBLE = 'N/A';

const id = z.int().check(z.gte(0), z.lte(999_999), z.describe('The number in brackets before the element.'));

const click = defineTool({
  name: 'click',
  label: 'Click',
  inView: true,
  description: 'Click a link, button, checkbox or radio button.',
  parameters: z.object({ id }),
  sample: { id: 12 },
  write: ({ id }) => `Action: click [${id}]`,
});

const type = defineTool({
  name: 'type',
  label: 'Type',
  inView: true,
  description: 'Replace the text in a field.',
  parameters: z.object({ id, text: z.string() }),
  sample: { id: 7, text: 'some text' },
  // What is typed or chosen changes nothing until the form is sent.
  onlyLooks: ({ enter }) => !enter,
  // If the text itself ends like the Enter flag, an explicit flag follows it so that it is not misread.
  write: ({ id, text }) => `Action: type [${id}] [${text}]${/\] *\[[01]$/.test(text) ? ' [0]' : ''}`,
});

const select = defineTool({
  name: 'select',
  label: 'Select',
  inView: true,
  description: 'Choose an option of a combobox.',
  parameters: z.object({ id, option: z.string() }),
  sample: { id: 9, option: 'an option' },
  write: ({ id, option }) => `Action: select [${id}] [${option}]`,
});

const hover = defineTool({
  name: 'hover',
  label: 'Hover',
  // The drawn site shows no ids, and a click on it opens whatever a hover would.
  inView: true,
  description: 'Rest the pointer on an element.',
  parameters: z.object({ id }),
  sample: { id: 4 },
  onlyLooks: () => true,
  write: ({ id }) => `Action: hover [${id}]`,
});

const press = defineTool({
  name: 'press',
  label: 'Press',
  description: 'Press a key, such as Enter or Escape, in the element used last.',
  parameters: z.object({ key: z.string() }),
  sample: { key: 'Enter' },
  oneLine: true,
  write: ({ key }) => `Action: press [${key}]`,
});

const scroll = defineTool({
  name: 'scroll',
  label: 'Scroll',
  description: 'Scroll a long page up or down.',
  parameters: z.object({ direction: z.enum(['up', 'down']) }),
  sample: { direction: 'down' },
  onlyLooks: () => true,
  write: ({ direction }) => `Action: scroll [${direction}]`,
});

const goBack = defineTool({
  name: 'go_back',
  label: 'Go back',
  inView: true,
  description: 'Return to the previous page.',
  parameters: z.object({}),
  sample: {},
  onlyLooks: () => true,
  write: () => 'Action: go_back',
});

const stop = defineTool({
  name: 'stop',
  label: 'Finish',
  inView: true,
  speaks: true,
  description: `Finish. Give the answer alone if the task asks a question, ${IMPOSSIBLE} if the site shows that it cannot be done, and otherwise "done".`,
  parameters: z.object({ answer: z.string() }),
  sample: { answer: 'done' },
  write: ({ answer }) => `Action: stop [${answer}]`,
});

export const TOOLS: Tool[] = [click, type, select, hover, press, scroll, goBack, stop];

/** A call whose arguments are as its tool declares. WebArena's text form of `type` can also ask for Enter. */
export type Command =
  | { tool: 'click' | 'hover'; id: number }
  | { tool: 'type'; id: number; text: string; enter?: boolean }
  | { tool: 'select'; id: number; option: string }
  | { tool: 'press'; key: string }
  | { tool: 'scroll'; direction: 'up' | 'down' }
  | { tool: 'go_back' }
  | { tool: 'stop'; answer: string };

export function callOf({ tool, ...args }: Command): Call {
  return { tool, args };
}

/** The command that a call stands for, or a sentence that says why the call is not valid. */
export function commandOf({ tool: name, args }: Call): Command | string {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) return `There is no such action. There are: ${TOOLS.map(({ name }) => name).join(', ')}.`;
  const given: Record<string, unknown> = { ...(typeof args === 'object' && args) };
  // Models often write an id as a string or an answer as a number, so both are converted.
  for (const [key, value] of Object.entries(given)) {
    if (key === 'id' && typeof value === 'string') given.id = Number(/^\[?(\d+)\]?$/.exec(value)?.[1]);
    else if (key !== 'id' && typeof value === 'number') given[key] = String(value);
  }
  const { data } = tool.parameters.safeParse(given);
  if (!data) return `The arguments of ${name} should be like ${JSON.stringify(tool.sample)}.`;
  return { tool: name, ...data, ...(given.enter === true && { enter: true }) } as Command;
}
