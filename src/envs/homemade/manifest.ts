import type { RegisteredManifest } from '../kit/manifest.ts';

/** Hosts the environments that users write as modules. It has no packs of its own. */
export const homemade: RegisteredManifest = {
  id: 'homemade',
  title: 'Custom environment',
  summary: 'Tools and checks written in JavaScript. The code runs in a sandbox.',
  packs: [],
  demo: '',
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    pageWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
  },
};
