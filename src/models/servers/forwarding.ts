/** The page's side of the launcher's forwarder, through which requests to `http://` model servers go. */

/** What the launcher gives the page: an origin in which `*` stands for any name. */
export interface ForwardingGlobals {
  benchtopForwarder?: string;
}

/** The request header that names the real server's origin. */
export const FORWARD_TO = 'x-benchtop-to';

/** A browser opens only six connections to one host, so requests take turns over this many names. */
const NAMES = 32;
let sent = 0;

const forwarder = (): string | undefined => (globalThis as ForwardingGlobals).benchtopForwarder;

export const isForwarded = ({ protocol }: URL): boolean => protocol === 'http:' && forwarder() !== undefined;

export function fetchForwarded(url: URL, { mode, headers, ...init }: RequestInit): Promise<Response> {
  const origin = (forwarder() as string).replace('*', `n${sent++ % NAMES}`);
  return fetch(origin + url.pathname + url.search, {
    ...init,
    // Such a request asks only whether anything answers.
    ...(mode === 'no-cors' && { redirect: 'manual' }),
    headers: { ...(headers as Record<string, string>), [FORWARD_TO]: url.origin },
  });
}
