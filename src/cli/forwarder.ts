import { lookup } from 'node:dns';
import { Agent, request, type IncomingMessage, type RequestOptions } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Forwarded, Piece } from '../models/servers/forwarding.ts';

/** Resolves once the page has taken the piece. */
type Deliver = (piece: Piece) => Promise<unknown>;

const OWN_HEADERS = { accept: '*/*', 'accept-encoding': 'identity', 'user-agent': 'benchtop' };

/** Some gateways compress, whatever they are asked. */
const DECODERS = new Map([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** A browser takes every name under `localhost` for this machine, and the system's resolver may not. */
const lookUp: RequestOptions['lookup'] = (name, options, found) =>
  lookup(name.endsWith('.localhost') ? 'localhost' : name, options, found);

/**
 * Makes the page's requests to model servers. A server then sees an ordinary program: it need not allow CORS, and it
 * gets as many connections as there are episodes. The browser's pipe is also quicker than its network.
 */
export class Forwarder {
  readonly #agent = new Agent({ keepAlive: true });
  readonly #open = new Map<number, AbortController>();

  /** With `onlyTo`, it reaches no other origins. */
  constructor(private readonly onlyTo?: URL[]) {}

  async take({ id, request: asked }: Forwarded, deliver: Deliver): Promise<void> {
    // A closed connection is how a server knows to stop generating.
    if (!asked) return this.#open.get(id)?.abort();
    const stop = new AbortController();
    this.#open.set(id, stop);
    try {
      await pass(id, await this.#send(asked, stop.signal), deliver);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      await deliver({ id, end: 'broken', cause: message || code }).catch(() => undefined);
    } finally {
      this.#open.delete(id);
    }
  }

  close(): void {
    for (const stop of this.#open.values()) stop.abort();
    this.#agent.destroy();
  }

  async #send(
    asked: NonNullable<Forwarded['request']>,
    signal: AbortSignal,
    agent: Agent | false = this.#agent,
  ): Promise<IncomingMessage> {
    const { url, method, body } = asked;
    const { origin } = new URL(url);
    if (this.onlyTo?.every((allowed) => allowed.origin !== origin))
      throw new Error(`--offline does not allow ${origin}`);
    const headers = { ...OWN_HEADERS, ...asked.headers };
    const onward = request(url, { agent, method, headers, lookup: lookUp });
    // Node's own `signal` throws uncaught if it comes when the answer is whole but not yet read.
    signal.addEventListener('abort', () => onward.destroy());
    try {
      return await new Promise((resolve, reject) =>
        onward.on('response', resolve).on('error', reject).end(body),
      );
    } catch (error) {
      // The server may have closed a kept connection just as it was used again. A new one settles that.
      if (onward.reusedSocket && !signal.aborted) return this.#send(asked, signal, false);
      throw error;
    }
  }
}

/** Reads on only when the page has taken a piece, so a fast server's text comes in few pieces and never piles up. */
async function pass(id: number, answer: IncomingMessage, deliver: Deliver): Promise<void> {
  const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, `${value}`]);
  // A `Response` can have no status outside this range.
  let head: Piece['head'] = { status: Math.min(Math.max(answer.statusCode ?? 0, 200), 599), headers };
  if (!answer.complete) {
    await deliver({ id, head });
    head = undefined;
  }
  const decoder = DECODERS.get(answer.headers['content-encoding'] ?? '')?.();
  const body: Readable = decoder ? pipeline(answer, decoder, () => undefined) : answer;
  let isWhole = false;
  for await (const text of body.setEncoding('utf8') as AsyncIterable<string>) {
    isWhole = !decoder && answer.complete && answer.readableLength === 0;
    await deliver({ id, head, text, ...(isWhole && { end: 'whole' }) });
    head = undefined;
  }
  if (!isWhole) await deliver({ id, head, end: 'whole' });
}
