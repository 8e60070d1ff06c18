import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { TAKE_ACTION } from './tools/names.ts';

export const takeAction = defineTool({
  name: TAKE_ACTION,
  label: 'Act',
  inView: true,
  description: 'Take one of the available actions.',
  parameters: z.object({ action: z.string().check(z.describe('The action, as it is listed.')) }),
  sample: { action: 'go to shelf 1' },
  onlyLooks: ({ action }) => /^\s*(?:go to|look|examine|inventory|open|close)\b/i.test(String(action)),
  write: ({ action }) => `ACTION: ${action}`,
});
