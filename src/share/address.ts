import { InputError } from '../core/errors.ts';
import { MAX_RUN_FILE_BYTES, tooLargeForPage } from '../lib/limits.ts';
import { readUpTo } from '../lib/read-up-to.ts';
import { shorten } from '../lib/words.ts';
import { looksLikeHtml } from '../packs/download.ts';

export const MAX_ADDRESSES = 50;

export function checkAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError(`"${shorten(address, 100)}" is not a web address. It should start with https://.`);
  if (url.username || url.password)
    throw new InputError('An address must hold no name or password. Download the file, and import it.');
  return url;
}

/**
 * Downloads a run file, and sends no cookie or other credential. The file is named by its address without the query,
 * which may hold a token.
 */
export async function fetchRunFile(url: URL, signal?: AbortSignal): Promise<File> {
  const name = url.origin + url.pathname;
  const response = await fetch(url, { credentials: 'omit', cache: 'no-cache', signal }).catch(() => {
    throw new InputError(
      `${name} gave no answer that this page may read. The address may be wrong, or the server does not allow other sites to read it (CORS: the header Access-Control-Allow-Origin). You can still download the file, and import it under Runs.`,
    );
  });
  if (!response.ok) {
    const cause =
      response.status === 404 ? 'There is no such file' : 'It must be readable without signing in';
    const hint = response.status < 500 ? ` ${cause}.` : '';
    throw new InputError(`The server answered ${response.status} for ${name}.${hint}`);
  }
  const isTooLarge = Number(response.headers.get('Content-Length')) > MAX_RUN_FILE_BYTES;
  if (isTooLarge) await response.body?.cancel();
  const content =
    !isTooLarge &&
    (await readUpTo(response.body ?? new Blob().stream(), MAX_RUN_FILE_BYTES).catch(() => {
      throw new InputError(`The download of ${name} broke off. Try again.`);
    }));
  if (!content) throw new InputError(tooLargeForPage(name));
  if (looksLikeHtml(new Uint8Array(await content.slice(0, 200).arrayBuffer())))
    throw new InputError(`${name} is a web page, not a run file. Give the address of the raw file.`);
  return new File([content], name);
}
