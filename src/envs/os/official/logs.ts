import type { UpstreamLogs } from '../../kit/logs.ts';
import { readReply } from '../read-reply.ts';
import { RELEASES } from '../release.ts';

export const logs: UpstreamLogs = {
  name: /^os\b/,
  fields: ['index_in_file'],
  tools: /^(?:bash|answer|finish)_action$/,
  read: readReply,
  maxSteps: RELEASES.fc.limits.maxSteps,
  statement: /My problem is:\s*(.+)/,
  score: ({ result }) => result,
  namedTasks: true,
};
