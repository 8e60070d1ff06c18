import type { Connection, Target } from '../backend.ts';
import { chatCompletions, listed, listedNames, reach } from './chat-completions.ts';
import { connect as connectLlamaCpp, templateThinking } from './llamacpp.ts';
import { ServerConnection } from './server.ts';

const PROVIDER = { route: '/chat/completions' };
const OLLAMA_NOTE =
  'This looks like Ollama, whose /v1 drops old messages unseen when the context is full. The ollama back end does not.';

export async function listModels(target: Target): Promise<string[]> {
  return listedNames((await reach(target, PROVIDER)).list).sort();
}

/** Any compatible server. The model list tells some kinds apart, whose known traps are then avoided. */
export async function connect(target: Target): Promise<Connection> {
  const { endpoint, list } = await reach(target, PROVIDER);
  const entry = listed(list).find(({ id }) => id === target.model) ?? listed(list)[0];
  switch (entry?.owned_by) {
    case 'llamacpp':
      return connectLlamaCpp({ ...target, baseUrl: endpoint.base.href });
    case 'vllm':
    case 'sglang': {
      const context = typeof entry.max_model_len === 'number' ? entry.max_model_len : undefined;
      return new ServerConnection(endpoint, chatCompletions(templateThinking), {
        runtime: entry.owned_by,
        context,
      });
    }
    case 'library':
      return new ServerConnection(endpoint, chatCompletions(), { notes: [OLLAMA_NOTE] });
    default:
      return new ServerConnection(endpoint, chatCompletions());
  }
}
