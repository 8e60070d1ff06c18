import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Each task is this many requests: queries, and then the answer. */
export const STEPS = 5;

interface ChatRequest {
  stream?: boolean;
  tools?: { function: { name: string } }[];
  messages: { role: string }[];
}

export interface InstantModel {
  /** An OpenAI-compatible base address. */
  url: string;
  /** When each request arrived, by `performance.now()`. */
  arrivals: number[];
  close(): Promise<void>;
}

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*',
  'access-control-max-age': '600',
};
const USAGE = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

function messageFor({ tools = [], messages }: ChatRequest): object {
  const step = messages.filter(({ role }) => role === 'assistant').length;
  const [name, args] =
    step + 1 < STEPS
      ? ['execute_sql', { query: `SELECT ${step}` }]
      : ['commit_final_answer', { answers: ['2'] }];
  const call = {
    index: 0,
    id: `call_${step}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  };
  const isOffered = tools.some((tool) => tool.function.name === name);
  return isOffered
    ? { role: 'assistant', content: '', tool_calls: [call] }
    : { role: 'assistant', content: '2' };
}

/** A model on loopback that answers at once, so that all the time between two requests is the caller's. */
export async function startInstantModel(): Promise<InstantModel> {
  const arrivals: number[] = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.method !== 'POST') {
      return void response
        .writeHead(200, { ...CORS, 'content-type': 'application/json' })
        .end('{"data":[{"id":"instant"}]}');
    }
    arrivals.push(performance.now());
    const asked = JSON.parse(body) as ChatRequest;
    const message = messageFor(asked);
    const choice = {
      index: 0,
      finish_reason: 'tool_calls' in message ? 'tool_calls' : 'stop',
      [asked.stream ? 'delta' : 'message']: message,
    };
    const answer = JSON.stringify({
      id: 'instant',
      object: 'chat.completion',
      created: 0,
      model: 'instant',
      choices: [choice],
      usage: USAGE,
    });
    response.writeHead(200, {
      ...CORS,
      'content-type': asked.stream ? 'text/event-stream' : 'application/json',
    });
    response.end(asked.stream ? `data: ${answer}\n\ndata: [DONE]\n\n` : answer);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    arrivals,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
