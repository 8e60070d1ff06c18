import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PinnedFile } from '../../core/pack.ts';

const DATA =
  'https://raw.githubusercontent.com/sierra-research/tau2-bench/fc0055dc4e0a316c3f83133267fbd6faaa770992/data/tau2/';

const pin = (name: string, sha256: string): PinnedFile => ({ name, url: DATA + name, sha256 });

export const FILES = {
  database: pin('domains/retail/db.json', '413a65160adbdb5fde0ffc0015c49b6d70250b10c18128de169b597af7766765'),
  tasks: pin('domains/retail/tasks.json', '8e03ebce7901bd6218e7a7dc3105faa9324091a68058f7fe61c65262868812e8'),
  splits: pin(
    'domains/retail/split_tasks.json',
    'ed0580ec52575b63fbf76568af42490da6ee7783ecb4aa81af46961291358f20',
  ),
  policy: pin('domains/retail/policy.md', '2c9652afbce57d6e087768d37cda64d31c53d50b3e3225cfdb791bac66466467'),
  guidelines: pin(
    'user_simulator/simulation_guidelines.md',
    '740a29dfa64d7bc08eea3bf7493575b914a63f744acbaf7f199ee07eddaf72d3',
  ),
};

export const retail: RegisteredManifest = {
  id: 'retail',
  title: 'Retail desk',
  summary: "Talk to a customer, and change their orders within the shop's policy.",
  packs: [
    { id: 'retail', title: 'Retail desk, built in', tasks: 27, builtIn: true, protocol: 'text' },
    {
      id: 'tau2/retail',
      title: 'τ²-bench retail',
      tasks: 114,
      builtIn: false,
      protocol: 'tools',
      files: Object.values(FILES),
      helper: 'customer',
      baselines: { noop: 6 / 114 },
      differences: [
        "Upstream's tasks, policy and grader, with the prompts in our own words. The score compares only with runs that share its customer and judge.",
      ],
    },
  ],
  demo: 'second-thoughts-1',
  ownHelper: 'customer',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
  },
};
