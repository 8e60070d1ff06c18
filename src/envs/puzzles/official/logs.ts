import type { UpstreamLogs } from '../../kit/logs.ts';
import { readReply } from '../read-reply.ts';

export const logs: UpstreamLogs = {
  name: /^ltp\b/,
  fields: ['progress'],
  read: readReply,
  score: ({ progress }) => progress,
};
