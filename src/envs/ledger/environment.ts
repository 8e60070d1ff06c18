import type { Environment } from '../../core/environment.ts';
import { dirty, inject } from './noise.ts';
import { generate } from './generator/generate.ts';
import { rules } from './rules.ts';
import { concealScene } from './scene.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { ledgerTaskSchema, type LedgerTask } from './task.ts';

export const environment: Environment<LedgerTask> = {
  taskSchema: ledgerTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (id, source) =>
    id === 'ledger-hard'
      ? (await import('./generator/hard/generate.ts')).generateHard(source)
      : generate(source.seed),
  // Beyond level 1 a policy, a statement and a month of entries fill a small model's context.
  quickSteps: ({ level }, usual) => (level === 1 ? usual : undefined),
  noise: { request: ({ request }) => request, facts: ({ facts }) => facts, dirty, inject },
  replay: { canBeHarmed: () => true },
  forSolver,
  solve: ({ overlooked }, opening) => solve(opening, overlooked),
  overlook: (task, overlooked) => ({ ...task, overlooked }),
  trick: ({ request }) => trick(request),
  randomCall: (_task, turns, random) => randomCall(turns, random),
  concealScene,
};
