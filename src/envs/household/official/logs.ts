import type { UpstreamLogs } from '../../kit/logs.ts';
import { readReply } from '../read-reply.ts';
import { RELEASES } from '../release.ts';

export const logs: UpstreamLogs = {
  name: /^alfworld\b/,
  fields: ['init_prompt', 'log'],
  tools: /^take_action$/,
  read: readReply,
  maxSteps: RELEASES.fc.limits.maxSteps,
  statusOfRepeats: 'agent invalid action',
  statement: /Here is your task[^]*Your task is to: (.+?\.)/,
  score: ({ result }) => result,
};
