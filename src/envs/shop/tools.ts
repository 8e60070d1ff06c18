import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { CLICK, SEARCH } from './tools/names.ts';

export const search = defineTool({
  name: SEARCH,
  label: 'Search',
  inView: true,
  description: 'Search the shop.',
  parameters: z.object({ keywords: z.string().check(z.describe('A few words that describe the product.')) }),
  sample: { keywords: 'watering can' },
  onlyLooks: () => true,
  write: ({ keywords }) => `Action: search[${keywords}]`,
});

export const click = defineTool({
  name: CLICK,
  label: 'Click',
  inView: true,
  description: 'Click a product code, an option or a button.',
  parameters: z.object({ value: z.string().check(z.describe('One of the clickables, as it is listed.')) }),
  sample: { value: 'buy now' },
  onlyLooks: ({ value }) => !/buy\s*now/i.test(String(value)),
  write: ({ value }) => `Action: click[${value}]`,
});
