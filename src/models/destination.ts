import { addressSpace, parseBaseUrl } from './address.ts';
import type { ModelChoice } from './backend.ts';
import { BACKENDS, isBackendName } from './backends.ts';

/** Ollama passes the prompts of models with these names on to its own servers. */
const OLLAMA_CLOUD = /[:-]cloud$/i;

/** What becomes of a user's private text when this model plays, and whether it leaves the machine. */
export function describeDestination({ spec, baseUrl }: ModelChoice): { leaves: boolean; words: string } {
  const [name = ''] = spec.trim().split(':');
  const backend = isBackendName(name) ? BACKENDS[name] : undefined;
  if (backend?.place !== 'server') return { leaves: false, words: 'stays on this machine' };
  if (OLLAMA_CLOUD.test(spec.trim()))
    return { leaves: true, words: 'will be sent off this machine, to the cloud that runs this model' };
  try {
    const url = parseBaseUrl(baseUrl?.trim() || (backend.baseUrl ?? ''));
    return addressSpace(url) === 'loopback'
      ? {
          leaves: false,
          words: `goes to ${url.host} on this machine, and no further unless that server passes it on`,
        }
      : { leaves: true, words: `will be sent off this machine, to ${url.host}` };
  } catch {
    return { leaves: true, words: "will be sent to the model's server, whose address cannot be read yet" };
  }
}
