import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Agent, createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { FORWARD_TO } from '../models/servers/forwarding.ts';

/**
 * Passes the launcher's page's requests on to model servers. A server then sees an ordinary program: it need not allow
 * CORS, and it gets as many connections as there are episodes.
 */
export interface Forwarder {
  /** Its origins, with `*` for any name. Browsers take every name under `localhost` for this machine. */
  origin: string;
  close(): void;
}

/** Headers that belong to one connection, or that speak of the browser. */
const NOT_PASSED_ON =
  /^(?:host|connection|keep-alive|origin|referer|sec-.*|access-control-.*|x-benchtop-.*)$/;

const passedOn = ({ headers }: IncomingMessage): IncomingMessage['headers'] =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)));

function forward(asked: IncomingMessage, response: ServerResponse, to: URL, agent: Agent): void {
  const onward = request(to, { agent, method: asked.method, path: asked.url, headers: passedOn(asked) });
  onward.on('response', (answer) => {
    const headers = passedOn(answer);
    // A redirect within the server must come this way again.
    if (headers.location?.startsWith(`${to.origin}/`))
      headers.location = headers.location.slice(to.origin.length);
    response.writeHead(answer.statusCode ?? 502, headers);
    pipeline(answer, response, () => undefined);
  });
  // Either side learns of a broken connection by losing its own. That is how a server knows to stop generating.
  onward.on('error', () => response.destroy());
  response.on('close', () => response.writableFinished || onward.destroy());
  asked.pipe(onward);
}

/** Only `page` may use it, and only by a host name that holds a secret. With `onlyTo`, it reaches no other origins. */
export async function openForwarder(page: string, onlyTo?: URL[]): Promise<Forwarder> {
  const domain = `${randomBytes(12).toString('hex')}.localhost`;
  const agent = new Agent({ keepAlive: true });
  const server = createServer({ keepAliveTimeout: 0 }, (asked, response) => {
    const { host = '', origin, [FORWARD_TO]: named } = asked.headers;
    if (origin !== page || !host.includes(`.${domain}:`)) return void response.writeHead(403).end();
    response.setHeader('Access-Control-Allow-Origin', page).setHeader('Access-Control-Expose-Headers', '*');
    if (asked.headers['access-control-request-method']) {
      const grant = {
        'Access-Control-Allow-Methods': '*',
        'Access-Control-Allow-Headers': '*, authorization',
        'Access-Control-Max-Age': 7200,
      };
      return void response.writeHead(204, grant).end();
    }
    const to = URL.canParse(String(named)) ? new URL(String(named)) : undefined;
    const isAllowed = onlyTo?.some((allowed) => allowed.origin === to?.origin) ?? true;
    if (to?.protocol === 'http:' && isAllowed) forward(asked, response, to, agent);
    else response.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://*.${domain}:${(server.address() as AddressInfo).port}`,
    close() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}
