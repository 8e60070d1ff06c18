import { STEP_LIMIT } from '../../core/dialogue.ts';
import type { Example, Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import { HARD_MAX_TOKENS, hardSteps } from '../kit/hard.ts';
import { HARD_OBSERVATION, HARD_STATEMENT_MS } from './rules/limits.ts';
import { doubt, mendAnswer, readReply, readReplyLoosely } from './read-reply.ts';
import { RELEASES } from './release.ts';
import type { DbTask } from './task.ts';
import { commitFinalAnswer, executeSql } from './tools.ts';

const INSTRUCTIONS = `You work on a MySQL database. I will ask you a question about its data, or ask you to change the data.
Run one SQL statement at a time. I will send you MySQL's raw result: a list of rows, [] after a change, or an error.
Each statement is committed as soon as it has run, so a later ROLLBACK undoes nothing.
Put names that contain spaces or signs in backticks.
Answer a question only when you have seen the result that it needs. Give just the values, spelled as in the database.
If I ask for a change, make it first. Then give any answer to finish.`;

const EXAMPLE: Example = {
  task: 'How old is Biscuit?\nThe table pets has the columns name, species, age.',
  steps: [
    {
      thought: 'I will look up the age in the table.',
      call: callTo(executeSql, { query: "SELECT age FROM pets WHERE name = 'Biscuit';" }),
      observation: '[(7,)]',
    },
    { thought: 'The result shows the age.', call: callTo(commitFinalAnswer, { answers: ['7'] }) },
  ],
};

export function rules(task: DbTask): Rules {
  const { release } = task;
  const maxSteps = hardSteps(task);
  return {
    ...RELEASES[release].limits,
    ...(maxSteps && { maxSteps, maxTokens: HARD_MAX_TOKENS, history: 'full' }),
    briefs: {
      main: {
        instructions: maxSteps
          ? `${INSTRUCTIONS}\nA result is cut off after ${HARD_OBSERVATION} characters, and a statement is stopped after ${HARD_STATEMENT_MS / 1000} s. You have ${STEP_LIMIT} replies.`
          : INSTRUCTIONS,
        acknowledgement: 'Ok.',
        example: EXAMPLE,
        tools: [executeSql, commitFinalAnswer],
        read: (text, last) => readReply(release, text, last),
        doubt,
        readLoosely: readReplyLoosely,
        mend: mendAnswer,
        giveUp: callTo(commitFinalAnswer, { answers: [] }),
      },
    },
  };
}

/** What the agent is told of a statement that ran past its time limit. */
export const TIMED_OUT = 'Error: SQL execution timed out.';
