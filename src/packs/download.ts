import pLimit from 'p-limit';
import { InputError } from '../core/errors.ts';
import type { PinnedFile } from '../core/pack.ts';
import { sha256 } from '../lib/digest.ts';
import { MAX_PACK_BYTES } from '../lib/limits.ts';
import { readUpTo } from '../lib/read-up-to.ts';
import type { DownloadRules } from './download-rules.ts';

/** No address gave the file. */
export class DownloadError extends InputError {}

type Bytes = Uint8Array<ArrayBuffer>;

/** Why an address did not give the file. A `passing` fault may be gone at the next try. */
interface Fault {
  cause: string;
  passing?: boolean;
}

const AT_ONCE = 6;
/** The pause before each round of tries. */
const PAUSES_MS = [0, 500, 2000];
/** A slow download may take as long as it needs, but not fall silent for longer than this. */
const SILENCE_MS = 30_000;
const SILENT: Fault = { cause: `nothing came for ${SILENCE_MS / 1000} s`, passing: true };
const HTML_START = /^\s*<(?:!doctype html|html|head|body|!--)/i;

const inTurn = pLimit(AT_ONCE);
/** By origin: the times at which requests fell silent, since the last one that did not. */
const silences = new Map<string, number[]>();

export function looksLikeHtml(bytes: Uint8Array): boolean {
  return HTML_START.test(new TextDecoder().decode(bytes.subarray(0, 200)));
}

async function request(address: string): Promise<Bytes | Fault> {
  const silence = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = watch();
  try {
    const { ok, status, body } = await fetch(address, {
      credentials: 'omit',
      cache: 'no-store',
      signal: silence.signal,
    });
    if (!ok)
      return {
        cause: `the server answered ${status}`,
        passing: status >= 500 || [408, 429].includes(status),
      };
    const content = await readUpTo(body ?? new Blob().stream(), MAX_PACK_BYTES, () => {
      clearTimeout(timer);
      timer = watch();
    });
    return content
      ? new Uint8Array(await content.arrayBuffer())
      : { cause: 'its answer is too large to be the file' };
  } catch {
    return silence.signal.aborted ? SILENT : { cause: 'no whole answer came', passing: true };
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/** Once a host has let a whole batch of requests fall silent, the downloads that were waiting give it up too. */
async function tryAddress(address: string, wanted: string, began: number): Promise<Bytes | Fault> {
  const { origin } = new URL(address);
  const sinceBegun = silences.get(origin)?.filter((time) => time > began) ?? [];
  if (sinceBegun.length >= AT_ONCE) return { cause: SILENT.cause };
  const answer = await request(address);
  silences.set(origin, answer === SILENT ? [...(silences.get(origin) ?? []), Date.now()] : []);
  if ('cause' in answer) return answer;
  const hash = await sha256(answer);
  if (hash === wanted) return answer;
  return {
    cause: looksLikeHtml(answer)
      ? 'an HTML page came in place of the data, so a Wi-Fi login or a filter may be in the way'
      : `its sha256 is ${hash}, not ${wanted}`,
  };
}

function addressesOf({ url, otherUrls = [] }: PinnedFile, { mirror, offline }: DownloadRules): string[] {
  const mirrored = mirror ? [mirror + url.replace(/^https?:\/\//, '')] : [];
  return offline ? mirrored : [...mirrored, url, ...otherUrls];
}

/** The right bytes of a file, from the first of its addresses that gives them. */
export async function download(file: PinnedFile, rules: DownloadRules): Promise<Bytes> {
  const { name, url } = file;
  const began = Date.now();
  let addresses = addressesOf(file, rules);
  if (addresses.length === 0) {
    throw new InputError(
      `${name} is in no --data folder and not in the cache, and --offline forbids a download. Get it from ${url}, and name its folder with --data.`,
    );
  }
  const faults = new Map<string, Fault>();
  for (const pause of PAUSES_MS) {
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    for (const address of addresses) {
      const answer = await inTurn(() => {
        if (!faults.has(address))
          rules.announce?.(
            `Downloading ${name} from ${address}, as it is in no --data folder and not in the cache.`,
          );
        return tryAddress(address, file.sha256, began);
      });
      if (!('cause' in answer)) return answer;
      faults.set(address, answer);
    }
    addresses = addresses.filter((address) => faults.get(address)?.passing);
    if (addresses.length === 0) break;
  }
  const causes = [...faults].map(([address, { cause }]) => `from ${address}: ${cause}`).join('; nor ');
  throw new DownloadError(
    `${name} could not be downloaded ${causes}. Check the connection, or name a mirror under "Offline and backup", or get the file yourself and drop it on the page. The launcher has --mirror and --data for that.`,
  );
}
