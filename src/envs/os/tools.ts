import * as z from 'zod/mini';
import { defineTool } from '../../core/tool.ts';
import { onlyLooks } from './tools/looking.ts';

export const bashAction = defineTool({
  name: 'bash_action',
  label: 'Run bash',
  inView: true,
  description: 'Run commands in the shell and see their output.',
  parameters: z.object({
    script: z.string().check(z.describe('The bash commands. None may wait for input.')),
  }),
  sample: { script: '# your commands' },
  onlyLooks: ({ script }) => onlyLooks(String(script)),
  write: ({ script }) => `Act: bash\n\`\`\`bash\n${script}\n\`\`\``,
});

export const answerAction = defineTool({
  name: 'answer_action',
  label: 'Answer',
  speaks: true,
  description: 'Give the answer to a question. This ends the task.',
  parameters: z.object({
    answer: z.string().check(z.describe('The bare value, such as one number or one path.')),
  }),
  sample: { answer: 'your answer' },
  oneLine: true,
  write: ({ answer }) => `Act: answer(${answer})`,
});

export const finishAction = defineTool({
  name: 'finish_action',
  label: 'Finish',
  speaks: true,
  description: 'Say that the change is made, or that you cannot go on. This ends the task.',
  parameters: z.object({ thought: z.string().check(z.describe('Why you are done.')) }),
  sample: { thought: 'The change is made.' },
  mayBeBlank: ['thought'],
  write: () => 'Act: finish',
});
