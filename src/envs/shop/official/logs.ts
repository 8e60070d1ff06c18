import type { UpstreamLogs } from '../../kit/logs.ts';
import { readReply } from '../read-reply.ts';
import { RELEASES } from '../release.ts';

export const logs: UpstreamLogs = {
  name: /^webshop\b/,
  fields: ['history'],
  tools: /^(?:search|click)_action$/,
  read: readReply,
  maxSteps: RELEASES.fc.limits.maxSteps,
  statement: /Instruction: \[SEP\] (.+?) \[SEP\]/,
  score: ({ reward }) => reward,
};
