import { OWN_PROMPT } from '../../common/agentbench.ts';
import type { Manifest } from '../../core/environment.ts';
import type { PackInfo } from '../../core/pack.ts';

export const RANKED = 'supplied with the data';
export const OFFICIAL_STEPS = 100;

const official = (id: string, set: string): PackInfo => ({
  id,
  title: `AgentBench web browsing (Mind2Web), ${set}`,
  tasks: OFFICIAL_STEPS,
  builtIn: false,
  protocol: 'text',
  needs: 'a Mind2Web shard of your own',
  differences: [
    OWN_PROMPT,
    "The steps are the first of the user's shards. Which ones upstream uses is not published.",
  ],
  requires: { ranking: RANKED },
});

export const browse: Manifest = {
  id: 'browse',
  title: 'Web browsing',
  summary: 'Operate a live website, or choose the next step on a recorded one.',
  packs: [
    { id: 'browse', title: 'Live browsing, built in', tasks: 33, builtIn: true, protocol: 'text' },
    official('agentbench/browse', 'test set'),
    official('agentbench/browse-dev', 'dev set'),
  ],
  demo: 'travel-book',
  load: async () => (await import('./environment.ts')).environment,
};
