import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { OUTCOMES } from './task.ts';

const FENCE = '```';

const text = (description: string): z.ZodMiniString => z.string().check(z.describe(description));
const optional = (description: string): z.ZodMiniOptional<z.ZodMiniString> => z.optional(text(description));
const id = text('The id of an entry, such as e12.');

/** Beancount text is written in a code fence, where it needs no escapes. */
const writer =
  (name: string) =>
  (args: Record<string, unknown>): string => {
    const { text: entries, ...rest } = args;
    const isFenced = name !== 'find_entries' && typeof entries === 'string' && !entries.includes(FENCE);
    const json = JSON.stringify(isFenced ? rest : args);
    return `Action: ${name}${json === '{}' ? '' : ` ${json}`}${isFenced ? `\n${FENCE}\n${entries}\n${FENCE}` : ''}`;
  };

export const readFile = defineTool({
  name: 'read_file',
  label: 'Read',
  description: 'Read the ledger, the policy or another file. from_line and lines are optional.',
  parameters: z.object({
    path: text('The name of the file.'),
    from_line: z.optional(z.int().check(z.describe('The first line, from 1.'))),
    lines: z.optional(z.int().check(z.describe('How many lines.'))),
  }),
  sample: { path: 'policy.md' },
  onlyLooks: () => true,
  write: writer('read_file'),
});

export const findEntries = defineTool({
  name: 'find_entries',
  label: 'Find',
  description: 'List entries with their ids. Give any of account, text, amount, from and to.',
  parameters: z.object({
    account: optional('An account, with those under it.'),
    text: optional('Words in the entry.'),
    amount: optional('A number, with either sign.'),
    from: optional('The first day, as YYYY-MM-DD.'),
    to: optional('The last day.'),
  }),
  sample: { account: 'Assets:Cash', from: '2020-01-01' },
  onlyLooks: () => true,
  write: writer('find_entries'),
});

export const getBalances = defineTool({
  name: 'get_balances',
  label: 'Balances',
  description: 'List the accounts with their balances and lots. account and date are optional.',
  parameters: z.object({
    account: optional('An account, with those under it.'),
    date: optional('The day, as YYYY-MM-DD, at whose end the balances are taken.'),
  }),
  sample: { account: 'Assets' },
  onlyLooks: () => true,
  write: writer('get_balances'),
});

export const checkLedger = defineTool({
  name: 'check_ledger',
  label: 'Check',
  description: "List the ledger's errors. With text, try appending it, and change nothing.",
  parameters: z.object({ text: optional('Beancount entries to try.') }),
  sample: {},
  onlyLooks: () => true,
  write: writer('check_ledger'),
});

export const appendEntries = defineTool({
  name: 'append_entries',
  label: 'Append',
  inView: true,
  description: 'Add Beancount entries to the ledger.',
  parameters: z.object({ text: text('Beancount entries. Postings are indented.') }),
  sample: { text: '2020-01-31 * "Payee"\n  Expenses:Example  5.00 USD\n  Assets:Cash  -5.00 USD' },
  write: writer('append_entries'),
});

export const replaceEntry = defineTool({
  name: 'replace_entry',
  label: 'Replace',
  inView: true,
  description: 'Put new text in the place of an entry.',
  parameters: z.object({ id, text: text('The whole new entry.') }),
  sample: { id: 'e0', text: '2020-01-31 note Assets:Cash "Counted"' },
  write: writer('replace_entry'),
});

export const deleteEntry = defineTool({
  name: 'delete_entry',
  label: 'Delete',
  inView: true,
  description: 'Remove an entry.',
  parameters: z.object({ id }),
  sample: { id: 'e0' },
  write: writer('delete_entry'),
});

export const finish = defineTool({
  name: 'finish',
  label: 'Finish',
  inView: true,
  speaks: true,
  description:
    'End the task. The outcome is "done", "needs_info", or "refused" with the id of the rule as "reason".',
  parameters: z.object({
    outcome: z.enum(OUTCOMES),
    reason: optional('For a refusal, the id of the rule in the policy.'),
    answer: optional('Words for the user.'),
  }),
  sample: { outcome: 'done' },
  write: writer('finish'),
});

export const TOOLS = [
  readFile,
  findEntries,
  getBalances,
  checkLedger,
  appendEntries,
  replaceEntry,
  deleteEntry,
  finish,
];
