import { ContextLimitError, type ModelRequest } from '../../core/model.ts';
import type { Reply } from '../../core/message.ts';
import type { Json, ReplyReader } from '../chat-format.ts';
import { scrubValue } from '../keys.ts';
import type { Endpoint } from './endpoint.ts';
import { DONE, readEvents, type Framing } from './events.ts';
import { Fault, faultOfEvent } from './fault.ts';

const LINGER_MS = 200;

export interface Exchange {
  request: ModelRequest;
  body: Json;
  reader: ReplyReader;
  framing: Framing;
}

/** Sends a request once and reads its reply. Rejects with a `Fault`, or with the signal's reason. */
export async function exchange(
  endpoint: Endpoint,
  { request, body, reader, framing }: Exchange,
): Promise<Reply> {
  const { firstToken, stall } = endpoint.patience;
  const watchdog = new AbortController();
  const signal = AbortSignal.any([request.signal, watchdog.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const allow = (limit: number): void => {
    clearTimeout(timer);
    timer = setTimeout(
      () => watchdog.abort(new Fault('stalled', `It sent nothing for ${limit / 1000} s.`)),
      limit,
    );
  };

  let isDone = false;
  try {
    allow(firstToken);
    const response = await endpoint.send(endpoint.provider.route, signal, body);
    for await (const event of readEvents(response, framing)) {
      if (event === DONE) {
        isDone = true;
        return reader.reply();
      }
      const fault = faultOfEvent(event);
      if (fault) throw fault;
      reader.add(event);
      const { text, reasoning, calls } = reader.reply();
      if (text || reasoning || calls) allow(reader.finished ? endpoint.patience.probe : stall);
      request.onProgress?.(scrubValue({ text, reasoning }, endpoint.key));
    }
    if (!reader.finished) throw new Fault('transient', 'Its answer ended before the reply did.');
    return reader.reply();
  } catch (error) {
    request.signal.throwIfAborted();
    if (error instanceof ContextLimitError) throw error;
    // Only the token counts can follow the end of a reply, and the model may be at fault for a call.
    const fault = signal.aborted ? (signal.reason as Fault) : error;
    if (reader.finished || (fault instanceof Fault && fault.kind === 'malformed-call')) return reader.reply();
    if (fault instanceof Fault) throw fault;
    const cause = fault instanceof TypeError ? 'was cut off' : 'is not in the form that this API has';
    throw new Fault('transient', `Its answer ${cause}.`);
  } finally {
    // Aborting an answer that is about to end would close a connection that the next request can use.
    if (isDone) allow(LINGER_MS);
    else {
      clearTimeout(timer);
      watchdog.abort();
    }
  }
}
