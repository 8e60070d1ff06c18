import { parseJson } from '../../core/json.ts';
import { ContextLimitError } from '../../core/model.ts';
import { ModelError } from '../../core/errors.ts';
import { pause } from '../pause.ts';
import { addressSpace } from '../address.ts';
import type { Cure, Endpoint } from './endpoint.ts';
import { Fault } from './fault.ts';
import { isForwarded } from './forwarding.ts';

/** A key may be allowed to ask for replies but not for the model list. */
const NARROW_KEY = /missing scopes|insufficient permissions/i;
const LOADING = /loading model/i;
const LOADING_POLL = 500;
/** Time for a person to answer the browser's question about the local network. */
const PERMISSION_WAIT = 60_000;

function fatal(message: string, cure: Cure): ModelError {
  return new ModelError(message, { fatal: true, ...cure });
}

/** The state of the browser permission that a page on a public host needs to reach this machine or its network. */
async function localPermission({ base }: Endpoint): Promise<PermissionState | undefined> {
  const space = addressSpace(base);
  if (space === 'public' || !globalThis.location || addressSpace(location) === 'loopback') return undefined;
  for (const name of [`${space}-network`, 'local-network-access']) {
    const status = await navigator.permissions.query({ name: name as PermissionName }).catch(() => undefined);
    if (status) return status.state;
  }
  return undefined;
}

async function noAnswer(endpoint: Endpoint): Promise<ModelError> {
  const { base, provider, isCloud } = endpoint;
  const page = globalThis.location as Location | undefined;
  if ((await localPermission(endpoint)) === 'denied') {
    return fatal(`The browser does not let ${page?.origin} reach the local network.`, {
      cure: 'Open the site settings from the icon left of the address bar, and allow local network access.',
    });
  }
  if (page?.protocol === 'https:' && base.protocol === 'http:' && addressSpace(base) === 'public') {
    return fatal(`A secure page cannot reach ${base.origin}, which is plain http.`, {
      cure: 'Use an https address, or run Benchtop on your own machine.',
      command: 'npm start',
    });
  }
  const cure = isCloud
    ? { cure: 'Check your internet connection, and any extension or firewall that blocks requests.' }
    : (provider.start?.(base) ?? { cure: 'Start the server, or correct the base URL.' });
  return fatal(`Cannot reach ${base.origin}: no server answers there.`, cure);
}

function corsRefusal({ base, provider, isCloud, target }: Endpoint): ModelError {
  if (isCloud) {
    return fatal(`${base.host} refused the request, and does not let the page read why.`, {
      cure: `This most often means a wrong key. Check your ${target.backend.keyVariables[0]}.`,
    });
  }
  const origin = globalThis.location?.origin;
  const cure = provider.allow?.(origin, base) ?? {
    cure: 'Make the server send this header, and allow the Authorization and Content-Type headers.',
    command: `Access-Control-Allow-Origin: ${origin}`,
  };
  return fatal(`${base.origin} is running, but does not allow requests from ${origin} (CORS).`, cure);
}

/**
 * Rejects unless something listens at the address. A `no-cors` request shows that even if the server does not allow
 * CORS.
 */
export async function requireListening(endpoint: Endpoint, stop: AbortSignal): Promise<void> {
  try {
    await endpoint.promptly((signal) => endpoint.fetch('/', { mode: 'no-cors', signal }), stop);
  } catch {
    stop.throwIfAborted();
    throw await noAnswer(endpoint);
  }
}

/**
 * Rejects unless CORS lets the page read answers from the reply route, or under the launcher unless there is such a
 * route. It does not make the model generate anything.
 */
export async function requireReadable(endpoint: Endpoint, stop: AbortSignal): Promise<void> {
  // If the server's CORS rules allow only POST, it is sent a POST with no model and no messages.
  for (const [method, body] of [['OPTIONS'], ['POST', { messages: [] }]] as const) {
    try {
      await endpoint.promptly((signal) => endpoint.send(endpoint.provider.route, signal, body, method), stop);
      return;
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      // A server may have no route for OPTIONS, and may answer a POST that names no model with a 404 about that.
      const lacksRoute =
        fault.kind === 'not-found' && isForwarded(endpoint.base) && !/model/i.test(fault.message);
      if (lacksRoute && body) throw explain(endpoint, fault);
      if (fault.kind !== 'unreachable' && !lacksRoute) return;
    }
  }
  await requireListening(endpoint, stop);
  if (!isForwarded(endpoint.base)) throw corsRefusal(endpoint);
  throw fatal(`${endpoint.base.origin} is running, but breaks off every request for a reply.`, {
    cure: "Check the base URL, and look in the server's log.",
  });
}

/** What to do about a fault that comes back in task after task. */
function cureFor({ kind }: Fault): string {
  if (kind === 'rate-limit') return 'Wait for the rate limit to pass, or play fewer episodes at once.';
  if (kind === 'refused' || kind === 'conversation')
    return "Check the model's name, that it is a chat model, and any parameters that you set. Another protocol may help.";
  return "Check that the address is the model's API, which often ends in /v1. Then look in the server's log, and restart it or load the model again.";
}

/** The error that callers get for a fault that retrying cannot fix. */
export function explain(endpoint: Endpoint, fault: Fault): Error {
  const { base, key, provider, target } = endpoint;
  const words = endpoint.quote(fault);
  switch (fault.kind) {
    case 'overflow':
      return new ContextLimitError(words);
    case 'key':
    case 'forbidden':
      return fatal(`${base.host} ${key ? 'refused the key' : 'needs a key'}. ${words}`, {
        cure: 'Enter a key that is valid for this server.',
      });
    case 'quota':
      return fatal(`The quota or credit at ${base.host} is used up. ${words}`, {
        cure: 'Add credit or wait for the quota to renew, then resume the run.',
      });
    case 'not-found':
      return fatal(
        `${base.host} does not have this model or route. ${words}`,
        provider.findModel?.(target.model) ?? {
          cure: "Check the model's name and the base URL, which often ends in /v1.",
        },
      );
    case 'no-provider':
      return fatal(`${base.host} has no provider of this model that honours the whole request. ${words}`, {
        cure: 'Choose another protocol or another model, or switch thinking off.',
      });
    case 'prompt-filtered':
      return new ModelError(`The content filter at ${base.host} blocked the request. ${words}`, {
        ofTask: true,
      });
    default:
      return new ModelError(`${base.host} failed to reply. ${words}`, { cure: cureFor(fault) });
  }
}

/**
 * The first request to a server. Rejects with the cause and the cure if the server is stopped, refuses this page
 * or refuses the key. Otherwise gives the route's JSON, or `undefined` if the server has no such route.
 */
export async function greet(endpoint: Endpoint, route: string, since = Date.now()): Promise<unknown> {
  const { signal: stop } = endpoint.target;
  const limit = (await localPermission(endpoint)) === 'prompt' ? PERMISSION_WAIT : undefined;
  try {
    return await endpoint.promptly(
      async (signal) => parseJson(await (await endpoint.send(route, signal)).text()),
      stop,
      limit,
    );
  } catch (fault) {
    stop.throwIfAborted();
    if (!(fault instanceof Fault) || fault.kind === 'unreachable') await requireReadable(endpoint, stop);
    else if (fault.kind === 'not-found' && isForwarded(endpoint.base)) await requireReadable(endpoint, stop);
    else if (fault.kind === 'stalled') await requireListening(endpoint, stop);
    else if (['key', 'forbidden'].includes(fault.kind) && !NARROW_KEY.test(fault.message))
      throw explain(endpoint, fault);
    else if (LOADING.test(fault.message) && Date.now() < since + endpoint.patience.firstToken) {
      endpoint.target.onProgress?.({ text: 'The server is loading its model' });
      await pause(LOADING_POLL, stop);
      return greet(endpoint, route, since);
    }
    return undefined;
  }
}
