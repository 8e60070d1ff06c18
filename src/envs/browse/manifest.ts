import { OWN_PROMPT } from '../kit/agentbench.ts';
import { hardPack } from '../kit/hard.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';

export const RANKED = 'supplied with the data';
export const OFFICIAL_STEPS = 100;

const official = (id: string, set: string): PackInfo => ({
  id,
  title: `AgentBench web browsing (Mind2Web), ${set}`,
  tasks: OFFICIAL_STEPS,
  builtIn: false,
  protocol: 'text',
  metric: 'step success rate',
  needs: 'a Mind2Web shard of your own',
  differences: [
    OWN_PROMPT,
    "The steps are the first of the user's shards. Which ones upstream uses is not published.",
  ],
  paper: {
    cure: "Get Mind2Web's locked test set and its ranks (scores_all_data.pkl) from github.com/OSU-NLP-Group/Mind2Web, and unzip the set. Drop a shard, such as test_domain_0.json, on the page together with the ranks, or put both in a folder for --data. You are then told how to turn the ranks into JSON.",
    unlike: 'Which steps the paper used is not published.',
  },
  requires: { ranking: RANKED },
});

export const browse: RegisteredManifest = {
  id: 'browse',
  title: 'Web browsing',
  summary: 'Operate a live website, or choose the next step on a recorded one.',
  area: 'web',
  packs: [
    { id: 'browse', title: 'Live browsing, built in', tasks: 33, builtIn: true, protocol: 'text' },
    hardPack('browse', 'Live browsing'),
    official('agentbench/browse', 'test set'),
    official('agentbench/browse-dev', 'dev set'),
  ],
  demo: 'travel-book',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    pageWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./mind2web/official/logs.ts'),
  },
};
