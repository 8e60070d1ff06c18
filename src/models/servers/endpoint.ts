import { parseJson } from '../../core/json.ts';
import { ModelError } from '../../core/errors.ts';
import type { Patience, Target } from '../backend.ts';
import { cleanKey, scrubText } from '../keys.ts';
import { addressSpace, parseBaseUrl } from '../address.ts';
import type { Framing } from './events.ts';
import { Fault, faultOfAnswer } from './fault.ts';
import { fetchForwarded, isForwarded } from './forwarding.ts';

const PATIENCE: Patience = {
  probe: 6000,
  firstToken: 300_000,
  stall: 45_000,
  retries: [300, 1000, 2500, 5000],
};
/**
 * Local servers get longer timeouts. A server on a CPU is silent while it processes another request's prompt, and may
 * hold back a call until it is complete.
 */
export const LOCAL_PATIENCE: Partial<Patience> = { firstToken: 900_000, stall: 120_000 };
const MAX_COMPLAINT = 400;

export interface Cure {
  cure: string;
  command?: string;
}

/** How one kind of server is addressed, and what to tell a user who cannot reach it. */
export interface Provider {
  /** The route that replies come from. */
  route: string;
  /** How a streamed answer is divided. The default is server-sent events. */
  framing?: Framing;
  /** Matches a suffix of the base URL that the routes already include, so that it is not doubled. */
  routePrefix?: RegExp;
  headers?(key: string | undefined): Record<string, string>;
  patience?: Partial<Patience>;
  start?(base: URL): Cure;
  allow?(origin: string, base: URL): Cure;
  findModel?(model: string): Cure;
}

/** A server's address and key. All requests go through it, so the key goes nowhere else. */
export class Endpoint {
  readonly base: URL;
  readonly key?: string;
  readonly patience: Patience;

  constructor(
    readonly target: Target,
    readonly provider: Provider,
  ) {
    const { backend, baseUrl } = target;
    this.base = parseBaseUrl(baseUrl?.trim() || (backend.baseUrl ?? ''));
    if (provider.routePrefix) this.base.pathname = this.base.pathname.replace(provider.routePrefix, '');
    this.key = cleanKey(target.key);
    this.patience = { ...PATIENCE, ...provider.patience, ...target.patience };
    if (!this.key && this.isCloud) {
      throw new ModelError(`${this.base.host} needs a key.`, {
        fatal: true,
        cure: `Enter your key. The launcher reads it from ${backend.keyVariables.join(' or ')}.`,
      });
    }
  }

  /** Whether this is a provider's own service, which the user neither starts nor configures. */
  get isCloud(): boolean {
    const { baseUrl, keyVariables } = this.target.backend;
    return keyVariables.length > 0 && this.base.origin === new URL(baseUrl ?? this.base).origin;
  }

  url(route: string): URL {
    const url = new URL(this.base);
    const [path = '', query] = route.split('?');
    url.pathname = url.pathname.replace(/\/$/, '') + path;
    if (query) url.search = query;
    return url;
  }

  /** A plain `fetch`, with the hint that Chrome needs before it lets an https page reach the local network. */
  fetch(route: string, init: RequestInit): Promise<Response> {
    const onLan = this.base.protocol === 'http:' && addressSpace(this.base) === 'local';
    const hint = onLan && globalThis.location?.protocol === 'https:' ? { targetAddressSpace: 'local' } : {};
    return (isForwarded(this.base) ? fetchForwarded : fetch)(this.url(route), {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      ...hint,
      ...init,
    });
  }

  /** Sends a request, with a JSON body if one is given. Rejects with a `Fault` unless the status is a success. */
  async send(
    route: string,
    signal: AbortSignal,
    body?: unknown,
    method = body ? 'POST' : 'GET',
  ): Promise<Response> {
    const bearer: Record<string, string> = this.key ? { authorization: `Bearer ${this.key}` } : {};
    const headers = this.provider.headers?.(this.key) ?? bearer;
    const response = await this.fetch(route, {
      method,
      signal,
      headers: body ? { ...headers, 'content-type': 'application/json' } : headers,
      body: body ? JSON.stringify(body) : undefined,
      // A redirect could carry the key to another host.
      redirect: this.key ? 'manual' : 'follow',
    }).catch(({ cause }: Error) => {
      signal.throwIfAborted();
      // Only the launcher's forwarder tells why.
      throw new Fault(
        'unreachable',
        `The connection failed${typeof cause === 'string' ? `: ${cause}` : ''}.`,
      );
    });
    if (response.ok) return response;
    if (response.status < 400) throw new Fault('not-found', 'It redirects to another address.');
    throw faultOfAnswer(response, await response.text().catch(() => ''));
  }

  /** Runs work that should be quick. Rejects with a `stalled` fault if it is not. */
  async promptly<T>(
    work: (signal: AbortSignal) => Promise<T>,
    stop: AbortSignal,
    limit = this.patience.probe,
  ): Promise<T> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Fault('stalled', 'It did not answer in time.')), limit);
    try {
      return await work(AbortSignal.any([stop, timeout.signal]));
    } finally {
      clearTimeout(timer);
    }
  }

  /** Fetches optional details. It gives the answer's JSON, or `undefined` if the server does not provide it. */
  async lookUp(route: string, body?: unknown): Promise<unknown> {
    const { signal: stop } = this.target;
    try {
      return await this.promptly(
        async (signal) => parseJson(await (await this.send(route, signal, body)).text()),
        stop,
      );
    } catch {
      stop.throwIfAborted();
      return undefined;
    }
  }

  /** A fault's message with the key removed, so that it can be shown and stored. */
  quote(fault: Fault): string {
    const words = scrubText(fault.message, this.key).replace(/\s+/g, ' ').trim();
    return words.length > MAX_COMPLAINT ? `${words.slice(0, MAX_COMPLAINT)}…` : words;
  }
}
