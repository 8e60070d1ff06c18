import { onTestFinished } from 'vitest';
import { connect } from '../../src/models/backends.ts';
import { startChatServer, startMockServer } from './mock-server.ts';

export const KEY = 'sk-dummy-4f9a1c77e2b85d03';

/** Starts a mock server that lasts for one test. */
export async function serve(routes, options?) {
  const server = await startMockServer(routes, options);
  onTestFinished(server.close);
  return server;
}

/** The same, for a chat server that answers with `reply`. */
export async function startModels(reply) {
  const server = await startChatServer(reply);
  onTestFinished(() => server.close());
  return server;
}

/** Connects with waits short enough for a test. */
export function connectTo(spec, baseUrl, { context, ...options } = {}) {
  const patience = { retries: [1, 1, 1], ...options.patience };
  return connect(
    { spec, baseUrl, context },
    { signal: new AbortController().signal, key: KEY, ...options, patience },
  );
}

/** Connects to a mock server that has the model `m`, and gives these answers at the reply route of a back end. */
export async function openModel(answers, { backend = 'openai', routes = {}, ...options } = {}) {
  const route =
    { anthropic: '/v1/messages', 'openai-responses': '/v1/responses', ollama: '/api/chat' }[backend] ??
    '/v1/chat/completions';
  const server = await serve({
    '/v1/models': { json: { data: [{ id: 'm' }] } },
    [route]: answers,
    ...routes,
  });
  const model = await connectTo(`${backend}:m`, `${server.url}/v1`, options);
  const posts = () => server.posts().filter(({ path }) => path === route);
  return { model, posts, bodies: () => posts().map(({ body }) => body) };
}

export const failure = (status, error, headers?) => ({ status, json: { error }, headers });
