import { onTestFinished } from 'vitest';
import { connect } from '../../src/models/backends.ts';
import { startMockServer } from './mock-server.ts';

export const KEY = 'sk-dummy-4f9a1c77e2b85d03';

/** Starts a mock server that lasts for one test. */
export async function serve(routes, options?) {
  const server = await startMockServer(routes, options);
  onTestFinished(server.close);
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
