import { Agent, request, type IncomingMessage } from 'node:http';
import type { Forwarded, Piece } from '../models/servers/forwarding.ts';

/** Resolves once the page has taken the piece. */
type Deliver = (piece: Piece) => Promise<unknown>;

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
    } catch {
      await deliver({ id, end: 'broken' }).catch(() => undefined);
    } finally {
      this.#open.delete(id);
    }
  }

  close(): void {
    this.#agent.destroy();
  }

  async #send(asked: NonNullable<Forwarded['request']>, signal: AbortSignal): Promise<IncomingMessage> {
    const { url, method, headers, body } = asked;
    const { origin } = new URL(url);
    if (this.onlyTo?.every((allowed) => allowed.origin !== origin)) throw new Error('It is not allowed.');
    const onward = request(url, { agent: this.#agent, method, headers, signal });
    try {
      return await new Promise((resolve, reject) =>
        onward.on('response', resolve).on('error', reject).end(body),
      );
    } catch (error) {
      // The server may have closed a kept connection just as it was used again.
      if (onward.reusedSocket && !signal.aborted) return this.#send(asked, signal);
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
  let isWhole = false;
  for await (const text of answer.setEncoding('utf8') as AsyncIterable<string>) {
    isWhole = answer.complete && answer.readableLength === 0;
    await deliver({ id, head, text, ...(isWhole && { end: 'whole' }) });
    head = undefined;
  }
  if (!isWhole) await deliver({ id, head, end: 'whole' });
}
