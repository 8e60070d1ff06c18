import type { UpstreamLogs } from '../../../kit/logs.ts';
import { readReply } from '../read-reply.ts';

export const logs: UpstreamLogs = {
  name: /^(?:m2w|mind2web)\b/,
  fields: ['final_prediction'],
  read: readReply,
};
