import { OWN_PROMPT } from '../kit/agentbench.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';

export const GAMES_PER_LEVEL = 8;

const official = (id: string, set: string, tasks: number): PackInfo => ({
  id,
  title: `AgentBench card game, ${set} set`,
  tasks,
  builtIn: false,
  protocol: 'text',
  differences: [
    'Random legal play scores 0.43 (43%).',
    OWN_PROMPT,
    "The opponents' luck is seeded, and reports of past actions are free of upstream's stale entries.",
  ],
  labels: (task) => ({ kind: Number(task) < tasks / 2 ? 'random' : 'greedy' }),
});

export const cards: RegisteredManifest = {
  id: 'cards',
  title: 'Card game',
  metric: 'game score',
  summary: 'Lead four fish against a hidden team: work out who is who, and strike first.',
  area: 'game',
  packs: [
    {
      id: 'cards',
      title: 'Card game, built in',
      tasks: 3 * GAMES_PER_LEVEL,
      builtIn: true,
      protocol: 'text',
    },
    official('agentbench/cards', 'test', 20),
    official('agentbench/cards-dev', 'dev', 12),
  ],
  demo: 'greedy-1',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    logs: () => import('./official/logs.ts'),
  },
};
