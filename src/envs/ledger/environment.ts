import type { Environment } from '../../core/environment.ts';
import { dirty } from './dirty.ts';
import { generate } from './generator/generate.ts';
import { readBooks } from './own/read-books.ts';
import { rules } from './rules.ts';
import { randomCall } from './solver/random-call.ts';
import { solve } from './solver/solve.ts';
import { ledgerTaskSchema, type LedgerTask } from './task.ts';

export const environment: Environment<LedgerTask> = {
  taskSchema: ledgerTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (_id, { seed }) => generate(seed),
  readUpstream: readBooks,
  describeOwn: ([task]) => task?.notes && { personal: true, notes: task.notes },
  // Beyond level 1 a policy, a statement and a month of entries fill a small model's context.
  quickSteps: ({ level }, usual) => (level === 1 ? usual : undefined),
  noise: { request: ({ request }) => request, facts: ({ facts }) => facts, dirty },
  solve: (_task, opening) => solve(opening),
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
