import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { ensureAtlas } from './scripts/build-atlas.ts';
import { bundleAsText } from './scripts/bundle-as-text.ts';
import { findParts, writeFileList } from './scripts/build/file-list.ts';
import { hostFiles } from './scripts/build/host-files.ts';
import { manual } from './scripts/build/manual.ts';
import { keepParts } from './scripts/build/parts.ts';
import { ensureWllama } from './scripts/build/wllama.ts';
import { ISOLATION_HEADERS } from './src/cli/server.ts';

/** The chunks at which an environment or a runtime begins, by file name. */
const starts = new Map<string, string>();
/** Parts that only read files or list keys are not preloaded, because each name to preload adds to the first load. */
const UNHURRIED = /\/(?:logs|import|keys)-[\w-]{8}\.js$/;

/** Some servers, the launcher's among them, send a `.gz` file so that the browser unpacks it, and its hash then fails. */
const assetFileNames = ({ names }: { names: string[] }): string =>
  `assets/[name]-[hash]${names[0]?.endsWith('.gz') ? '.bin' : '[extname]'}`;

export default defineConfig({
  // Relative addresses let the build be served from any path.
  base: './',
  plugins: [
    svelte({ configFile: false }),
    bundleAsText(),
    { name: 'atlas', config: ensureAtlas },
    { name: 'wllama', config: ensureWllama },
    hostFiles(),
    manual(),
    keepParts((name) => name !== 'workerWorld'),
    findParts(starts),
    writeFileList(starts),
  ],
  // just-bash's browser build imports this.
  resolve: { alias: { 'node:zlib': `${import.meta.dirname}/src/engines/shell/lite/zlib.ts` } },
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es', plugins: () => [keepParts((name) => name === 'workerWorld'), findParts(starts)] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    rolldownOptions: { input: ['index.html', 'player.html'], output: { assetFileNames } },
    modulePreload: {
      polyfill: false,
      resolveDependencies: (file, needed) => (UNHURRIED.test(file) ? [] : needed),
    },
  },
});
