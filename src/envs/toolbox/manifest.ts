import type { Manifest } from '../../core/environment.ts';

/** The helper's role when it looks at pictures for the player. */
export const VIEWER = 'viewer of pictures';

export const toolbox: Manifest = {
  id: 'toolbox',
  title: 'Toolbox',
  summary: 'Do messy, real work with general tools: the web, files, media and code.',
  packs: [{ id: 'toolbox', title: 'Toolbox, built in', tasks: 38, builtIn: true, protocol: 'text' }],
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
        { value: 'player', label: 'The player' },
        { value: 'helper', label: 'A helper' },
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
  findFileSets: async (files) => (await import('./own/file-sets.ts')).findFileSets(files),
  load: async () => (await import('./environment.ts')).environment,
};
