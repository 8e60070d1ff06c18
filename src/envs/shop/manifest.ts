import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo, PinnedFile } from '../../core/pack.ts';

const MIRROR =
  'https://raw.githubusercontent.com/ZihanWang314/webshop-minimal/ec82552d2458efb486701b138c9d038e1759489c/webshop_minimal/data/';

/** Another person's copy, on another host. It has no folders. */
const SECOND_MIRROR =
  'https://huggingface.co/datasets/YWZBrandon/webshop-data/resolve/ce990fff5aee388db2706f07820c578ab68e0453/';

const pin = (name: string, sha256: string): PinnedFile => ({
  name,
  url: MIRROR + name,
  otherUrls: [SECOND_MIRROR + name.replace('small/', '')],
  sha256,
});

/** The products, their attributes, and the goals that people wrote. */
export const FILES = [
  pin('small/items_shuffle_1000.json', '30a4765c3a327af72d9a9a95a6b2486d516f0fa1d3ecd83681901ce82a21b269'),
  pin('small/items_ins_v2_1000.json', 'f88a36314a397b53b3d9c3fa5878e5f7b26d35019a51ec83fbedeca61a948f6f'),
  pin('items_human_ins.json', 'cf78667548a71786e1d9049c24b802e48e1084ad4bb021cae56ce1f6d96954a3'),
];

export const TEST_GOALS = 200;
export const DEV_GOALS = 80;

const official = (id: string, set: string, tasks: number, protocol: PackInfo['protocol']): PackInfo => ({
  id,
  title: `AgentBench web shop, ${set}`,
  tasks,
  builtIn: false,
  protocol,
  files: FILES,
  warning: "1,000 of WebShop's 1.18 million products: not comparable with the paper.",
  paper: { unlike: "It has 1,000 of WebShop's 1.18 million products, and other goals." },
  differences: [
    "WebShop's pages, search and reward on a part of its catalogue, with other goals and the prompt in our own words. Not comparable with the paper.",
  ],
});

export const shop: RegisteredManifest = {
  id: 'shop',
  title: 'Web shop',
  metric: 'reward',
  summary: 'Search a shop, read the small print, and buy what was asked for.',
  area: 'web',
  packs: [
    { id: 'shop', title: 'Web shop, built in', tasks: 30, builtIn: true, protocol: 'text' },
    official('agentbench/shop', 'test set', TEST_GOALS, 'text'),
    official('agentbench/shop-dev', 'dev set', DEV_GOALS, 'text'),
    official('agentbench-fc/shop', 'function calling', TEST_GOALS, 'tools'),
  ],
  demo: 'features-1',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
  },
};
