/** The page's side of the launcher's forwarder, which makes the requests to `http://` model servers. */

/** A request, or with only its `id` the end of the page's interest in one. */
export interface Forwarded {
  id: number;
  request?: { url: string; method?: string; headers?: Record<string, string>; body?: string };
}

/** What has come of an answer. Only the first piece has a `head`, and only the last an `end`. */
export interface Piece {
  id: number;
  head?: { status: number; headers: [string, string][] };
  text?: string;
  end?: 'whole' | 'broken';
  /** Why it broke. */
  cause?: string;
}

export interface ForwardingGlobals {
  /** The launcher adds this before the page loads. */
  toForwarder?(json: string): void;
  /** The launcher calls this. */
  fromForwarder?(piece: Piece): void;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 20;
const WITHOUT_BODY = [204, 205, 304];

const shared = globalThis as ForwardingGlobals;
const takers = new Map<number, (piece: Piece) => void>();
const encoder = new TextEncoder();
let sent = 0;

const tell = (message: Forwarded): void => shared.toForwarder?.(JSON.stringify(message));

export const isForwarded = ({ protocol }: URL): boolean =>
  protocol === 'http:' && Boolean(shared.toForwarder);

function ask(url: URL, { method, headers, body, signal }: RequestInit): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = sent++;
    let controller: ReadableStreamDefaultController<Uint8Array>;
    const stream = new ReadableStream<Uint8Array>({ start: (own) => (controller = own), cancel: hangUp });

    function forget(): void {
      takers.delete(id);
      signal?.removeEventListener('abort', abort);
    }
    function hangUp(): void {
      forget();
      tell({ id });
    }
    function fail(reason: unknown): void {
      hangUp();
      controller.error(reason);
      reject(reason);
    }
    const abort = (): void => fail(signal?.reason);

    signal?.addEventListener('abort', abort);
    takers.set(id, ({ head, text, end, cause }) => {
      if (head) resolve(new Response(WITHOUT_BODY.includes(head.status) ? null : stream, head));
      if (text) controller.enqueue(encoder.encode(text));
      if (end === 'broken') fail(new TypeError('The connection failed.', { cause }));
      else if (end) {
        forget();
        controller.close();
      }
    });
    shared.fromForwarder ??= (piece) => takers.get(piece.id)?.(piece);
    tell({ id, request: { url: url.href, method, headers, body } as Forwarded['request'] });
  });
}

/** Like `fetch`, for a body and an answer that are text. */
export async function fetchForwarded(url: URL, init: RequestInit, redirects = 0): Promise<Response> {
  const response = await ask(url, init);
  const location = REDIRECTS.includes(response.status) && response.headers.get('location');
  // A `no-cors` request asks only whether anything answers.
  if (!location || init.redirect === 'manual' || init.mode === 'no-cors') return response;
  await response.body?.cancel();
  if (redirects === MAX_REDIRECTS) throw new TypeError('There are too many redirects.');
  const next = new URL(location, url);
  return isForwarded(next) ? fetchForwarded(next, init, redirects + 1) : fetch(next, init);
}
