import type { LoggedResult, UpstreamLogs } from '../../kit/logs.ts';
import type { Verdict } from '../../kit/verdict.ts';
import type { Task } from '../../../core/pack.ts';
import { gradeAnswer } from '../grader.ts';
import type { DbTask } from '../task.ts';
import { readReply } from '../read-reply.ts';
import { RELEASES } from '../release.ts';

function regrade({ answer = '' }: LoggedResult, task: Task): Verdict {
  const { check } = task as DbTask;
  if (check.kind === 'answer') return gradeAnswer(task as DbTask, answer, check.answers);
  const passed = check.kind === 'hash' && String(answer).includes(check.hash);
  return {
    score: Number(passed),
    reason: `The logged hash of the table is ${passed ? '' : 'not '}the expected one.`,
  };
}

export const logs: UpstreamLogs = {
  name: /^dbbench\b/,
  fields: ['answer'],
  tools: /^(?:execute_sql|commit_final_answer)$/,
  read: (text) => readReply('v0.2', text, false),
  steady: (observation) => observation.replace(/'dbbench_\w+\./, "'"),
  maxSteps: RELEASES.fc.limits.maxSteps,
  statement: /\nQuestion: (.+)|^(.+)\nThe name of (?:this|the)/,
  regrade,
};
