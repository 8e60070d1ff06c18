import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { InputError } from '../core/errors.ts';
import { MAX_STORED_DEPTH, parseJson } from '../core/json.ts';
import { readUpTo } from '../lib/read-up-to.ts';

/** A JSON value as the last part of an address: `VERSION.LENGTH.DATA`, where the data is deflated and in base64url. */

const VERSION = 1;
/** This is the longest address that Firefox accepts. */
export const MAX_LINK_LENGTH = 1_000_000;
export const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

const TOKEN = /^(\d+)(?:\.(\d*)(?:\.([\w-]*))?)?/;
const ASK_AGAIN = 'Ask for it again, or for a file instead.';

/** A browser inflates each chunk in one go, so small chunks limit how much memory one step can take. */
function inSmallChunks(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += 4096))) : stream.close()),
  });
}

export async function packLink(value: unknown, ifTooLarge = 'Send it as a file instead.'): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  const deflated =
    json.size <= MAX_UNPACKED_BYTES &&
    (await readUpTo(json.stream().pipeThrough(new CompressionStream('deflate')), MAX_LINK_LENGTH * 0.74));
  if (!deflated) throw new InputError(`This is too large for a link. ${ifTooLarge}`);
  const data = toBase64url(new Uint8Array(await deflated.arrayBuffer()));
  return `${VERSION}.${data.length}.${data}`;
}

function dataOf(token: string): string {
  if (token.length > MAX_LINK_LENGTH)
    throw new InputError('This link is longer than any that Benchtop makes.');
  // Mail programs wrap long lines, and may include a following full stop or bracket in a link. So spaces and trailing
  // characters are ignored.
  const [, version, length, data] = TOKEN.exec(token.replace(/\s/g, '')) ?? [];
  if (token && !version) throw new InputError(`This link is damaged. ${ASK_AGAIN}`);
  if (Number(version) > VERSION)
    throw new InputError(`This link is of version ${version}, made by a newer Benchtop. Update to open it.`);
  if (data !== undefined && data.length >= Number(length)) return data.slice(0, Number(length));
  const [came, whole] = [data?.length ?? 0, Number(length)].map((number) => number.toLocaleString('en'));
  const extent = data === undefined ? 'its content is missing' : `${came} of its ${whole} characters came`;
  throw new InputError(`This link is cut off: ${extent}. Some chat and mail programs do that. ${ASK_AGAIN}`);
}

export async function unpackLink(token: string): Promise<unknown> {
  const data = dataOf(token);
  const damaged = new InputError(`This link is damaged: some of its characters were changed. ${ASK_AGAIN}`);
  let json: Blob | undefined;
  try {
    json = await readUpTo(
      inSmallChunks(fromBase64url(data)).pipeThrough(new DecompressionStream('deflate')),
      MAX_UNPACKED_BYTES,
    );
  } catch {
    throw damaged;
  }
  if (!json)
    throw new InputError(`This link unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB, the limit.`);
  const value = parseJson(await json.text(), MAX_STORED_DEPTH);
  if (value === undefined) throw damaged;
  return value;
}
