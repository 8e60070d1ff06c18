import { createParser } from 'eventsource-parser';
import { parseJson } from '../../core/json.ts';
import { Fault } from './fault.ts';

/** Stands for the `[DONE]` event that closes a Chat Completions stream. */
export const DONE = Symbol('done');

export type Framing = 'events' | 'lines';

const STARTS_AS_STREAM = /^\s*(?:data|event|id|retry|error)?:/;

async function* texts(response: Response): AsyncGenerator<string> {
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    yield decoder.decode(part.value, { stream: true });
  }
}

function parse(data: string): unknown {
  const value = data.trim() === '[DONE]' ? DONE : parseJson(data);
  if (value === undefined) throw new Fault('transient', `Its answer is not JSON: ${data.slice(0, 2000)}`);
  return value;
}

async function* lines(response: Response): AsyncGenerator<unknown> {
  let rest = '';
  for await (const text of texts(response)) {
    const whole = (rest + text).split('\n');
    rest = whole.pop() ?? '';
    for (const line of whole) if (line.trim()) yield parse(line);
  }
  if (rest.trim()) yield parse(rest);
}

async function* serverSentEvents(response: Response): AsyncGenerator<unknown> {
  const events: string[] = [];
  const parser = createParser({
    onEvent({ event, data }) {
      if (data.trim())
        events.push(event === 'error' && !parseJson(data) ? JSON.stringify({ error: data }) : data);
    },
    // Older llama.cpp builds report a failure in a field of their own.
    onError: ({ field, value }) => field === 'error' && events.push(`{"error":${value}}`),
  });
  // Servers label their answers loosely, so the first characters tell a stream from one JSON value.
  let head: string | undefined = '';
  for await (const text of texts(response)) {
    if (head !== undefined) head = STARTS_AS_STREAM.test(head + text) ? undefined : head + text;
    parser.feed(text);
    for (const data of events.splice(0)) yield parse(data);
  }
  parser.feed('\n\n');
  for (const data of head?.trim() ? [head] : events) yield parse(data);
}

/** The JSON values of an answer, as they arrive. An answer that is not streamed is one value. */
export function readEvents(response: Response, framing: Framing): AsyncGenerator<unknown> {
  return framing === 'lines' ? lines(response) : serverSentEvents(response);
}
