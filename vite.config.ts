import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { ensureAtlas } from './scripts/build-atlas.ts';
import { bundleAsText } from './scripts/bundle-as-text.ts';
import { findParts, writeFileList } from './scripts/build/file-list.ts';
import { hostFiles } from './scripts/build/host-files.ts';
import { ISOLATION_HEADERS } from './src/cli/server.ts';

/** The chunks at which an environment or a runtime begins, by file name. */
const starts = new Map<string, string>();

export default defineConfig({
  // Relative addresses let the build be served from any path.
  base: './',
  plugins: [
    svelte({ configFile: false }),
    bundleAsText(),
    { name: 'atlas', config: ensureAtlas },
    hostFiles(),
    findParts(starts),
    writeFileList(starts),
  ],
  // just-bash's browser build imports this.
  resolve: { alias: { 'node:zlib': `${import.meta.dirname}/src/common/shell/lite/zlib.ts` } },
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es', plugins: () => [findParts(starts)] },
  build: { outDir: 'dist/app', target: 'es2023', modulePreload: { polyfill: false } },
});
