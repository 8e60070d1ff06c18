import path from 'node:path';
import { isFresh } from '../build-app.ts';
import { ensureAtlas } from '../build-atlas.ts';
import { keepParts } from '../build/parts.ts';
import { bundleAsText } from '../bundle-as-text.ts';
import { forNode } from './for-node.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const PARTS = [
  'load',
  'logs',
  'diagnosis',
  'apiKeys',
  'taskHashes',
  'pins',
  'importer',
  'workerWorld',
  'pageWorld',
];

/** Builds what runs in Node: the library, the thread that holds its worlds, and the launcher. */
export async function buildLibraryIfStale(): Promise<void> {
  if (isFresh(path.join(ROOT, 'dist/lib/bin.js'), 'scripts/library', 'package.json')) return;
  const { build } = await import('vite');
  ensureAtlas();
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [bundleAsText(), keepParts((name) => PARTS.includes(name)), forNode()],
    // The page's build of SQLite, which is the one that goes with the WebAssembly file that the worlds name.
    resolve: { alias: [{ find: /^sql\.js$/, replacement: 'sql.js/dist/sql-wasm-browser.js' }] },
    // All but the package's own dependencies are bundled, so that installing it is quick.
    ssr: { noExternal: true, external: ['playwright-core', 'sirv', 'zod'] },
    build: {
      ssr: true,
      outDir: 'dist/lib',
      target: 'node20',
      // The launcher finds the page relative to its own file, and the library its thread. So every chunk must lie
      // directly in `dist/lib`.
      rolldownOptions: {
        input: ['src/index.ts', 'src/library/in-node/thread.ts', 'src/cli/bin.ts'],
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
}
