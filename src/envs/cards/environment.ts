import type { Environment } from '../../core/environment.ts';
import { builtInGames, officialGames } from './deal.ts';
import { cards } from './manifest.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { cardsTaskSchema, type CardsTask } from './task.ts';

export const environment: Environment<CardsTask> = {
  taskSchema: cardsTaskSchema,
  repeatable: true,
  rules,
  async loadPack(id, { seed }) {
    const official = cards.packs.find((pack) => pack.id === id && !pack.builtIn);
    return official ? officialGames(official.tasks) : builtInGames(seed);
  },
  // A turn takes two replies.
  quickSteps: () => 18,
  noise: { facts: () => [] },
  solve,
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
