import type { LoggedResult, UpstreamLogs } from '../../kit/logs.ts';
import * as z from 'zod/mini';
import type { Verdict } from '../../kit/verdict.ts';
import type { Task } from '../../../core/pack.ts';
import type { KgTask } from '../task.ts';
import { readReply } from '../read-reply.ts';
import { RELEASES } from '../release.ts';

function regrade({ predict }: LoggedResult, task: Task): Verdict {
  const given = new Set(z.array(z.unknown()).safeParse(predict).data?.map(String));
  const wanted = new Set((task as KgTask).answer);
  const right = [...given].filter((member) => wanted.has(member)).length;
  return {
    score: (2 * right) / (given.size + wanted.size),
    reason: `Of ${given.size} logged answers, ${right} are among the ${wanted.size} expected.`,
  };
}

export const logs: UpstreamLogs = {
  name: /^(?:kg|knowledgegraph)\b/,
  fields: ['predict'],
  tools: /^get_(?:relations|neighbors)$/,
  read: readReply,
  maxSteps: RELEASES.fc.limits.maxSteps,
  statement: /(?:A new question|^Question): (.+)/,
  regrade,
};
