import { agentBenchFile, OWN_PROMPT } from '../kit/agentbench.ts';
import { hardPack } from '../kit/hard.ts';
import { PROTOCOL_OF } from '../kit/release.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';
import { describeFaults, DEV_FAULTS, FC_FAULTS, STANDARD_FAULTS } from './official/defects.ts';

export const TASKS_PER_LEVEL = 10;

export const GROUPS = ['SELECT', 'INSERT', 'UPDATE'];

export const OFFICIAL_PACKS = [
  {
    id: 'agentbench/db',
    title: 'AgentBench database, test set',
    tasks: 300,
    release: 'v0.2',
    file: 'standard.jsonl',
    sha256: 'd1ac4d67ec39fad083c38944972e392ff100257c755361ee63eaef608ddafcb3',
    faults: STANDARD_FAULTS,
  },
  {
    id: 'agentbench/db-dev',
    title: 'AgentBench database, dev set',
    tasks: 60,
    release: 'v0.2',
    file: 'dev.jsonl',
    sha256: 'eb941c58a7a5651357b19e46aa05070f6cd5a7d83ce70cefd24aa3581e1e1130',
    faults: DEV_FAULTS,
  },
  {
    id: 'agentbench-fc/db',
    title: 'AgentBench database, function calling',
    tasks: 300,
    release: 'fc',
    file: 'standard.jsonl',
    sha256: 'cf8dec6fb8051f46e6171136824aaa8b8707c3affbb3185c0bad2b39bc6b71e2',
    faults: FC_FAULTS,
  },
] as const;

const official = OFFICIAL_PACKS.map(({ id, title, tasks, release, file, sha256, faults }): PackInfo => ({
  id,
  title,
  tasks,
  builtIn: false,
  protocol: PROTOCOL_OF[release],
  files: [agentBenchFile(release, `data/dbbench/${file}`, sha256)],
  differences: [OWN_PROMPT, 'MySQL 8 is emulated on SQLite.'],
  // Each file holds equally many tasks of the three groups, in that order.
  labels: (task) => ({
    group: GROUPS[Math.floor((Number(task) * GROUPS.length) / tasks)],
    flag: describeFaults(faults, Number(task)).flag,
  }),
}));

export const db: RegisteredManifest = {
  id: 'db',
  title: 'Database',
  summary: 'Answer questions about tables, or change them, by writing MySQL.',
  area: 'code',
  packs: [
    { id: 'db', title: 'Database, built in', tasks: 3 * TASKS_PER_LEVEL, builtIn: true, protocol: 'text' },
    hardPack('db', 'Database'),
    ...official,
  ],
  demo: 'raise-prices-1',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
    authoring: () => import('./own/authoring.ts'),
  },
};
