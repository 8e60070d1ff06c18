/**
 * The service worker. It adds the headers that a plain static host does not send, and answers from the cache that
 * `src/offline` fills. It imports nothing, because not every browser can run a module as a service worker.
 */

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

/** Set by the build. */
declare const CACHE: string;
declare const HEADERS: Record<string, string>;

const worker = self as unknown as EventTarget & {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

const HOME = worker.registration.scope;
/** How long a host may take before a copy from the cache is shown, as on a crowded Wi-Fi. */
const PATIENCE_MS = 3000;

function withHeaders(response: Response): Response {
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

const recall = (url: string): Promise<Response | undefined> =>
  caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/**
 * Serves a file whose name holds a hash of its content, and which therefore never changes. It is cached so that an
 * open tab keeps working after an update has removed it from the host.
 */
async function cacheFirst(event: FetchEvent, url: string): Promise<Response> {
  const kept = await recall(url);
  if (kept) return kept;
  const response = await fetch(event.request);
  // Some hosts answer a request for a missing file with an HTML page, which must not be cached.
  if (response.status === 200 && !response.headers.get('content-type')?.startsWith('text/html')) {
    const copy = response.clone();
    event.waitUntil(
      caches
        .open(CACHE)
        .then((cache) => cache.put(url, copy))
        .catch(() => undefined),
    );
  }
  return response;
}

async function networkFirst({ request }: FetchEvent, url: string): Promise<Response> {
  const [fetching, kept] = [fetch(request), await recall(url)];
  if (!kept) return fetching;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const sound = fetching.then(
    (response) => (response.status >= 400 ? kept : response),
    () => kept,
  );
  return Promise.race([sound, late]);
}

// This worker holds no code or state that belongs to one version of the app, so a new one can take over at once.
worker.addEventListener('install', () => void worker.skipWaiting());
worker.addEventListener('activate', (event) => (event as FetchEvent).waitUntil(worker.clients.claim()));

worker.addEventListener('fetch', (given) => {
  const event = given as FetchEvent;
  const url = event.request.url.replace(/[?#].*/, '');
  if (event.request.method !== 'GET' || !url.startsWith(HOME)) return;
  const name = url.slice(HOME.length);
  if (name.startsWith('assets/')) event.respondWith(cacheFirst(event, url).then(withHeaders));
  else if (name === '' || name === 'index.html')
    event.respondWith(networkFirst(event, HOME).then(withHeaders));
  else if (/^manual\/|^[\w-]+\.(?:svg|png|webmanifest|txt)$/.test(name))
    event.respondWith(networkFirst(event, url));
});

export {};
