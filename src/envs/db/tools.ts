import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { COMMIT_FINAL_ANSWER, EXECUTE_SQL } from './tools/names.ts';

const READS = /^[\s(]*(?:select|show|describe|desc|explain|with)\b/i;
/** A write may follow a common table or another statement. */
const WRITES = /\b(?:insert|update|delete|into)\b|;\s*\S/i;

export const executeSql = defineTool({
  name: EXECUTE_SQL,
  label: 'Run SQL',
  description: 'Run one MySQL statement and see what it returns.',
  parameters: z.object({ query: z.string().check(z.describe('One MySQL statement.')) }),
  sample: { query: "SELECT `some column` FROM `some table` WHERE `other column` = 'value';" },
  onlyLooks: ({ query }) => READS.test(String(query)) && !WRITES.test(String(query)),
  write: ({ query }) => `Action: Operation\n\`\`\`sql\n${query}\n\`\`\``,
});

export const commitFinalAnswer = defineTool({
  name: COMMIT_FINAL_ANSWER,
  label: 'Answer',
  speaks: true,
  description: 'Give the final answer as a list of values. This ends the task.',
  parameters: z.object({
    answers: z
      .array(z.string())
      .check(z.describe('The values asked for. After a change to the data, anything.')),
  }),
  sample: { answers: ['first value', 'second value'] },
  write: ({ answers }) => `Action: Answer\nFinal Answer: ${JSON.stringify(answers)}`,
});
