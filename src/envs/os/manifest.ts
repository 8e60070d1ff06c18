import { OWN_PROMPT } from '../kit/agentbench.ts';
import { hardPack } from '../kit/hard.ts';
import { PROTOCOL_OF } from '../kit/release.ts';
import type { EnvironmentOption } from '../../core/manifest.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';
import type { PackInfo } from '../../core/pack.ts';
import { describeDefects } from './official/defects.ts';
import { DEV_FILES, FC_FILES, SCRIPT_HASHES, STANDARD_FILES } from './official/files.ts';

export const OFFICIAL_PACKS = [
  { id: 'agentbench/os', part: 'test set', tasks: 144, release: 'v0.2', files: STANDARD_FILES },
  { id: 'agentbench/os-dev', part: 'dev set', tasks: 26, release: 'v0.2', files: DEV_FILES },
  { id: 'agentbench-fc/os', part: 'function calling', tasks: 144, release: 'fc', files: FC_FILES },
] as const;

const official = OFFICIAL_PACKS.map(({ id, part, tasks, release, files }): PackInfo => ({
  id,
  title: `AgentBench operating system, ${part}`,
  tasks,
  builtIn: false,
  protocol: PROTOCOL_OF[release],
  files,
  taskHashes: async () => SCRIPT_HASHES,
  differences: [
    OWN_PROMPT,
    'The linux engine is 32-bit Debian 12 with no network or compiler, not Ubuntu in Docker.',
  ],
  requires: { engine: 'linux' },
  paper: {
    cure: 'The set needs the Linux image. If there is none here, build one with "npm run image", or get an image file from someone who has. Drop the file on the page, or name it with --image.',
  },
  labels: (task) => ({ flag: describeDefects(task).flag }),
}));

const OPTIONS: EnvironmentOption[] = [
  {
    name: 'engine',
    label: 'Shell engine',
    hint: 'The default is Linux where this page has its image, and Lite elsewhere.',
    choices: [
      {
        value: 'linux',
        label: 'Linux',
        hint: 'Real Debian on an emulated PC: an 18 MB download. Only its score is AgentBench OS.',
      },
      {
        value: 'lite',
        label: 'Lite',
        hint: 'An imitation of bash that is ready at once. It has no users, processes or Python.',
      },
      {
        value: 'webcontainer',
        label: 'WebContainer',
        hint:
          "Lite with Node and npm. It loads StackBlitz's closed runtime from stackblitz.com, so it needs the " +
          'internet, and their terms apply: for-profit use in production needs a commercial licence.',
      },
    ],
  },
  { name: 'image', label: 'Linux image', hint: 'The address of an image folder that was built elsewhere.' },
];

export const os: RegisteredManifest = {
  id: 'os',
  title: 'Operating system',
  summary: 'Answer questions about a Linux machine, or change it, by writing bash.',
  area: 'code',
  packs: [
    { id: 'os', title: 'Operating system, built in', tasks: 32, builtIn: true, protocol: 'text' },
    hardPack('os', 'Operating system'),
    ...official,
  ],
  demo: 'repair-job',
  options: OPTIONS,
  instant: { engine: 'lite' },
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    pageWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    logs: () => import('./official/logs.ts'),
    authoring: () => import('./own/authoring.ts'),
    apiKeys: () => import('./world/keys.ts'),
  },
};
