import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PinnedFile } from '../../core/pack.ts';

const pinsAt =
  (folder: string) =>
  (name: string, sha256: string): PinnedFile => ({
    name,
    url: `https://raw.githubusercontent.com/sierra-research/${folder}/${name}`,
    sha256,
  });

const pin = pinsAt('tau2-bench/fc0055dc4e0a316c3f83133267fbd6faaa770992/data/tau2');
const pinOfTau = pinsAt('tau-bench/59a200c6d575d595120f1cb70fea53cef0632f6b');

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

export const AIRLINE_FILES = {
  flights: pinOfTau(
    'tau_bench/envs/airline/data/flights.json',
    '444d7565c68434a3e3fb72efd717f9f9cd5c56dce227f6f56e078f1cb0ed233a',
  ),
  users: pinOfTau(
    'tau_bench/envs/airline/data/users.json',
    'bd264e2a31e0fa35cdfef8987e70a0dd3776828b582fe90e7a44823a12eb4cea',
  ),
  reservations: pinOfTau(
    'tau_bench/envs/airline/data/reservations.json',
    '1cf0bbc58ad984be9de7c24dba6dd27393f94cdbd482d8524f6a54db1f561a8c',
  ),
  policy: pinOfTau(
    'tau_bench/envs/airline/wiki.md',
    '56c335801c16e26b54f600f9db99eb04d31db477e86eb160341d5c66b796c5c8',
  ),
  conversations: pinOfTau(
    'historical_trajectories/gpt-4o-airline.json',
    'e9e6c0297660c537f83d4fd9c476ce7a9a86ecd2784874b7bfc13be598e37bfa',
  ),
};

export const retail: RegisteredManifest = {
  id: 'retail',
  title: 'Retail desk',
  summary: 'Talk to a customer, and change their orders or flights within the policy.',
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
    {
      id: 'tau/airline',
      title: 'τ-bench airline',
      tasks: 50,
      builtIn: false,
      protocol: 'tools',
      files: Object.values(AIRLINE_FILES),
      helper: 'customer',
      baselines: { noop: 19 / 50, trick: 19 / 50 },
      warning: 'Doing nothing passes 19 of these 50 tasks. Upstream has since corrected them in τ²-bench.',
      differences: [
        "Upstream's tasks, policy and grader, with the prompts in our own words. The score compares only with runs that share its customer.",
        'Doing nothing passes 19 of the 50 tasks. Upstream has since corrected them in τ²-bench, and these are the uncorrected ones.',
      ],
    },
  ],
  demo: 'second-thoughts-1',
  ownHelper: 'customer',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    logs: () => import('./official/logs.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
  },
};
