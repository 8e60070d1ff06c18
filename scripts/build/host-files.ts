import { readFileSync } from 'node:fs';
import path from 'node:path';
import { transformWithOxc, type Plugin } from 'vite';
import { ISOLATION_HEADERS, PLAYER_HEADERS, PLAYER_PATHS, UNFRAMED_HEADERS } from '../../src/cli/server.ts';
import { CACHE } from '../../src/offline/file-list.ts';
import { thirdPartyNotices } from './notices.ts';

const SERVICE_WORKER = path.resolve(import.meta.dirname, '../../workers/service.ts');

async function serviceWorker(): Promise<string> {
  const { code } = await transformWithOxc(readFileSync(SERVICE_WORKER, 'utf8'), SERVICE_WORKER);
  const constants = Object.entries({ CACHE, HEADERS: { ...ISOLATION_HEADERS, ...UNFRAMED_HEADERS } }).map(
    ([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`,
  );
  return constants.join('') + code.replace(/^export \{\s*\};?$/m, '');
}

/**
 * Netlify and Cloudflare Pages both read this file. Netlify cannot take a header back for one path, so framing is
 * forbidden for each path of the main page, and not for all.
 */
function headersFile(): string {
  const rule = (paths: string[], headers: Record<string, string>): string[] =>
    paths.flatMap((path) => [path, ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`)]);
  return [
    ...rule(['/*'], { ...ISOLATION_HEADERS, 'X-Content-Type-Options': 'nosniff' }),
    ...rule(['/', '/index.html', '/index'], UNFRAMED_HEADERS),
    ...rule(PLAYER_PATHS, PLAYER_HEADERS),
    ...rule(['/assets/*'], { 'Cache-Control': 'public, max-age=31536000, immutable' }),
    '',
  ].join('\n');
}

/** Adds what a static host needs beside the page. */
export function hostFiles(): Plugin {
  return {
    name: 'host-files',
    async generateBundle() {
      const files = {
        'sw.js': await serviceWorker(),
        _headers: headersFile(),
        '.nojekyll': '',
        'third-party.txt': thirdPartyNotices(),
      };
      for (const [fileName, source] of Object.entries(files))
        this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
