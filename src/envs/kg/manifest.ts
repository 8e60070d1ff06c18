import { agentBenchFile, OWN_PROMPT } from '../kit/agentbench.ts';
import { hardPack } from '../kit/hard.ts';
import { PROTOCOL_OF, releaseOfPack } from '../kit/release.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';

const ONTOLOGY = 'src/server/tasks/knowledgegraph/ontology';
export const VOCABULARY_FILE = agentBenchFile(
  'v0.2',
  `${ONTOLOGY}/vocab.json`,
  '6a178fa7f348631d816e37a384a89039b6ef1903c8797c4a20fbe97074ba6453',
);
export const ROLES_FILE = agentBenchFile(
  'v0.2',
  `${ONTOLOGY}/fb_roles`,
  '052ec0a1083b5cf83cfbf7f56f5d864e363382e3210e9a482da6e52ca37392ba',
);

const TEST_SET = agentBenchFile(
  'v0.2',
  'data/knowledgegraph/std.json',
  '1265d4e35602b126d2bd947fcb1c17722e08ff5076c5282508e3530ede18109c',
);
const DEV_SET = agentBenchFile(
  'v0.2',
  'data/knowledgegraph/dev.json',
  '5e28f8504ef98c513fa90090fc9543dbad54990723cc28854e2ba3ce1536d994',
);

function official(id: string, set: string, tasks: number, questions = TEST_SET): PackInfo {
  return {
    id,
    title: `AgentBench knowledge graph, ${set}`,
    tasks,
    builtIn: false,
    protocol: PROTOCOL_OF[releaseOfPack(id)],
    files: [questions, VOCABULARY_FILE, ROLES_FILE],
    warning: 'Needs a SPARQL endpoint that serves Freebase.',
    paper: {
      cure: 'The set needs Freebase, which wants a machine with about 100 GB of memory. Install Virtuoso 7, unpack the database that github.com/dki-lab/Freebase-Setup links to, and run examples/freebase/serve.sh FOLDER. Give the address that it prints as the SPARQL endpoint, or with --sparql.',
      ifUnsolved:
        'The endpoint answers, but the official solutions find nothing right there. It does not seem to hold Freebase.',
    },
    differences: [
      OWN_PROMPT,
      "The endpoint's copy of Freebase may not be upstream's: the reference solver's score shows how well it fits.",
    ],
  };
}

export const kg: RegisteredManifest = {
  id: 'kg',
  title: 'Knowledge graph',
  metric: 'answer F1',
  summary: 'Answer a question by building a query, step by step, on a graph that is too large to see.',
  area: 'code',
  packs: [
    { id: 'kg', title: 'Knowledge graph of places, built in', tasks: 30, builtIn: true, protocol: 'text' },
    { ...hardPack('kg', 'Knowledge graph'), metric: 'success rate' },
    official('agentbench/kg', 'test set', 150),
    official('agentbench/kg-dev', 'dev set', 20, DEV_SET),
    official('agentbench-fc/kg', 'function calling', 150),
  ],
  options: [
    {
      name: 'sparql',
      label: 'SPARQL endpoint',
      address: true,
      hint: 'For the official packs. To see how well it fits, let the reference solver play one: it replays the gold solutions.',
    },
  ],
  demo: 'northernmost-capital-1',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
  },
};
