import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';

export const ask = defineTool({
  name: 'ask',
  label: 'Ask',
  inView: true,
  speaks: true,
  description: 'Ask the host one question that can be answered yes or no.',
  parameters: z.object({ question: z.string() }),
  sample: { question: 'Did it happen at night?' },
  onlyLooks: () => true,
  write: ({ question }) => question,
});
