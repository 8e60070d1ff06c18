import type { Connection, Target } from '../backend.ts';
import { chatCompletions, listed, listedNames } from './chat-completions.ts';
import { greet } from './diagnose.ts';
import { Endpoint } from './endpoint.ts';
import { ServerConnection } from './server.ts';

/** Reaches the server and gets its model list. A bare host often stands for its `/v1`. */
async function reach(target: Target): Promise<{ endpoint: Endpoint; list: unknown }> {
  const provider = { route: '/chat/completions' };
  const endpoint = new Endpoint(target, provider);
  const list = await greet(endpoint, '/models');
  if (listed(list).length > 0 || endpoint.base.pathname !== '/') return { endpoint, list };
  const versioned = await endpoint.lookUp('/v1/models');
  if (listed(versioned).length === 0) return { endpoint, list };
  return {
    endpoint: new Endpoint({ ...target, baseUrl: endpoint.url('/v1').href }, provider),
    list: versioned,
  };
}

export async function listModels(target: Target): Promise<string[]> {
  return listedNames((await reach(target)).list).sort();
}

export async function connect(target: Target): Promise<Connection> {
  const { endpoint } = await reach(target);
  return new ServerConnection(endpoint, chatCompletions());
}
