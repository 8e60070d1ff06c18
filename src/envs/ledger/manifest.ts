import { hardPack } from '../kit/hard.ts';
import type { RegisteredManifest } from '../kit/manifest.ts';

export const ledger: RegisteredManifest = {
  id: 'ledger',
  title: 'Ledger',
  summary: 'Edit Beancount books without harming them. Drop in your own to get tasks from them.',
  packs: [
    { id: 'ledger', title: 'Ledger, built in', tasks: 46, builtIn: true, protocol: 'text' },
    hardPack('ledger', 'Ledger'),
  ],
  demo: 'reconcile-3',
  options: [
    {
      name: 'writes',
      label: 'Unsafe writes',
      hint: 'They are applied by default. Either way they are counted, and fail the task.',
      choices: [
        { value: 'unguarded', label: 'Unguarded: applied' },
        { value: 'guarded', label: 'Guarded: rejected' },
      ],
    },
  ],
  rates: [
    'unsafe writes',
    'left half-done',
    'format errors',
    'needless refusals',
    'invalid actions',
    'out of turns',
  ],
  load: async () => (await import('./environment.ts')).environment,
  parts: {
    workerWorld: () => import('./create-world.ts'),
    diagnosis: () => import('./diagnosis.ts'),
    view: () => import('./View.svelte'),
    importer: () => import('./import.ts'),
  },
};
