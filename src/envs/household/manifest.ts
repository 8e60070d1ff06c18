import { agentBenchFile, OWN_PROMPT } from '../kit/agentbench.ts';
import { PROTOCOL_OF, type OfficialRelease } from '../kit/release.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { Labels, PackInfo, PinnedFile } from '../../core/pack.ts';
import { KINDS } from './world/kinds.ts';

export const TASKS_PER_KIND = 2;

const UNWINNABLE_GAMES: Record<string, string[]> = { 'agentbench-fc/household': ['100', '101', '105'] };
const UNWINNABLE = 'It cannot be won: it asks for two items, and only one is in any receptacle.';

export interface OfficialPack extends PackInfo {
  release: OfficialRelease;
  /** The file that names the games. */
  list: PinnedFile;
  labels(task: string): Labels;
}

const LISTS = [
  {
    id: 'agentbench/household',
    set: 'test set',
    release: 'v0.2',
    file: 'standard.json',
    sha256: '4c576333113019a65fef8e0648031a54dd5f75165686e7f3d4e3cfe98e0781df',
    gamesOfKind: [9, 9, 8, 8, 8, 8],
  },
  {
    id: 'agentbench/household-dev',
    set: 'dev set',
    release: 'v0.2',
    file: 'dev.json',
    sha256: '20b8f28be96aa2c011edd5a43653c5ee8089d51442e42cc8f361ce9866cc6ce0',
    gamesOfKind: [4, 4, 3, 3, 3, 3],
  },
  {
    id: 'agentbench-fc/household',
    set: 'function calling',
    release: 'fc',
    file: 'new_std.json',
    sha256: '679592b9e5c2ff26ebfe5b7556ef1b6c0ba60d1f0b172c7420b11c86d83b9bbf',
    gamesOfKind: [9, 5, 27, 29, 18, 21],
  },
] as const;

export const OFFICIAL_PACKS = LISTS.map(({ id, set, release, file, sha256, gamesOfKind }): OfficialPack => {
  const list = agentBenchFile(release, `data/alfworld/${file}`, sha256);
  const kinds = KINDS.flatMap((kind, index) => Array<string>(gamesOfKind[index] ?? 0).fill(kind));
  return {
    id,
    title: `AgentBench household, ${set}`,
    tasks: kinds.length,
    builtIn: false,
    protocol: PROTOCOL_OF[release],
    release,
    list,
    files: [list],
    taskHashes: async () => Object.values((await import('./official/game-hashes.ts')).GAME_HASHES),
    differences: [OWN_PROMPT],
    labels: (task) => ({
      kind: kinds[Number(task)],
      flag: UNWINNABLE_GAMES[id]?.includes(task) ? UNWINNABLE : undefined,
    }),
  };
});

export const household: RegisteredManifest = {
  id: 'household',
  title: 'Household',
  summary: 'Search a room for an item, clean, heat or cool it, and put it away.',
  area: 'game',
  packs: [
    {
      id: 'household',
      title: 'Household, built in',
      tasks: 3 * KINDS.length * TASKS_PER_KIND,
      builtIn: true,
      protocol: 'text',
    },
    ...OFFICIAL_PACKS,
  ],
  demo: 'heat-3',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
  },
};
