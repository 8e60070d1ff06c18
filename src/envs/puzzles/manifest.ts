import { agentBenchFile } from '../kit/agentbench.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';

function official(suffix: string, file: string, tasks: number, sha256: string): PackInfo {
  return {
    id: `agentbench/puzzles${suffix}`,
    title: `AgentBench puzzles, ${suffix.includes('zh') ? 'Chinese' : 'English'} ${suffix.includes('dev') ? 'dev' : 'test'} set`,
    tasks,
    builtIn: false,
    protocol: 'text',
    files: [agentBenchFile('v0.2', `data/lateralthinkingpuzzle${file}.xlsx`, sha256)],
    warning: 'Not for children: many stories involve death.',
    helper: 'host',
    paper: { options: { host: 'paper' }, unlike: "The host is not the paper's model." },
    differences: [
      "The host and the prompts are not the paper's, so the score compares only with runs that share its host and mode.",
    ],
  };
}

export const puzzles: RegisteredManifest = {
  id: 'puzzles',
  title: 'Puzzles',
  metric: 'share of key points',
  summary: 'Find the truth behind a puzzling story by asking yes-or-no questions.',
  area: 'game',
  packs: [
    {
      id: 'puzzles',
      title: 'Lateral-thinking puzzles, built in',
      tasks: 24,
      builtIn: true,
      protocol: 'text',
    },
    official('', '/standard', 50, '592abbe55828bca4ead1be860cfc27e0b5a9e4c38ea20f4df27d3d20fb7e5994'),
    official('-dev', '/dev', 20, '6cc6fdb088680ea4f2a5d667cf498497e01a4498f0ae40fedd724d839c74d0cd'),
    official('-zh', '_zh/standard', 50, 'f2b09240e54f59751d36b7fd9eb2f4e2c693df4383922b664e07d1e77e6ffb21'),
    official('-zh-dev', '_zh/dev', 20, '8dc1ceecfab05504421ea579a0c6220108cb6eb537084b4708e423e1a0fbb1b2'),
  ],
  options: [
    {
      name: 'host',
      label: 'How official puzzles are hosted',
      hint: 'The default is light.',
      choices: [
        { value: 'light', label: 'Light', hint: 'One request a round, which answers and judges.' },
        {
          value: 'paper',
          label: "The paper's",
          hint: "Upstream's procedure, with its quirks: up to 11 requests a round.",
        },
      ],
    },
  ],
  demo: 'cold-keys',
  ownHelper: 'host',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
  },
};
