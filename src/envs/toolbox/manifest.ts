import { hardPack } from '../kit/hard.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';

/** The helper's role when it looks at pictures for the agent. */
export const VIEWER = 'viewer of pictures';

export const toolbox: RegisteredManifest = {
  id: 'toolbox',
  title: 'Toolbox',
  summary: 'Do messy, real work with general tools: the web, files, media and code.',
  packs: [
    { id: 'toolbox', title: 'Toolbox, built in', tasks: 38, builtIn: true, protocol: 'text' },
    hardPack('toolbox', 'Toolbox'),
  ],
  demo: 'mill-chief',
  options: [
    { name: 'twin', label: 'Tasks', choices: [{ value: 'ideal', label: 'Idealised twins' }] },
    {
      name: 'toolset',
      label: 'Tools',
      choices: [
        { value: 'core', label: 'The core set' },
        { value: 'all', label: 'All' },
      ],
    },
    {
      name: 'vision',
      label: 'Who sees pictures',
      choices: [
        { value: 'player', label: 'The agent' },
        { value: 'helper', label: 'A helper', helper: VIEWER },
      ],
    },
    { name: 'speech', label: 'Transcription endpoint', address: true },
    { name: 'speechModel', label: 'Transcription model' },
    {
      name: 'live',
      label: 'Live web',
      choices: ['Wikipedia', 'Tavily', 'Firecrawl'].map((label) => ({ value: label.toLowerCase(), label })),
    },
    ...['search', 'reader', 'wiki', 'relay'].map((name) => ({
      name: `${name}Url`,
      label: `Address of the ${name}`,
      address: true,
    })),
  ],
  instant: { toolset: 'core' },
  ownHelper: 'judge',
  extraFiles: {
    title: "numpy, pandas and openpyxl for the toolbox's Python",
    pins: async () => (await import('../../engines/code/python-packages.ts')).WHEELS,
  },
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    pageWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
    optionsForm: () => import('./ui/Options.svelte'),
    ownWork: () => import('./ui/OwnWork.svelte'),
    apiKeys: () => import('./world/live/providers.ts'),
  },
};
