import type { Episode, Result } from '../core/episode.ts';
import { holdsCredentials } from '../models/address.ts';
import type { Run } from '../store/run.ts';

const ADDRESS = /\bhttps?:\/\/[^\s"'<>]+/gi;
/** Our own runs have no such field, but a run file from another program may. */
const SECRET_FIELD =
  /(?:^|[-_])(?:key|token|secret|password|authorization|headers)$|(?:api|access|auth|secret)(?:key|token)$/i;

function cleanAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !holdsCredentials(url)) return address;
  return url.origin + url.pathname;
}

/** A copy of a JSON value with no field that is named like a secret, and no credentials in any address. */
export function redact<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (name, inner: unknown) => {
    if (SECRET_FIELD.test(name)) return undefined;
    return typeof inner === 'string' ? inner.replace(ADDRESS, cleanAddress) : inner;
  }) as T;
}

/** A script and an agent's code are not redacted, because they must play as they did. A script's field names are task ids. */
export function redactRun(run: Run): Run {
  const [clean, { script, agent }] = [redact(run), run.config];
  return { ...clean, config: { ...clean.config, ...(script && { script }), ...(agent && { agent }) } };
}

export function redactResult(result: Result): Result {
  const { conditions, reason, score } = result;
  return { ...result, ...redact(score === null ? { conditions, reason } : { conditions }) };
}

/** The log stays as it is, because it is the record of what the agent saw. */
export const redactEpisode = ({ result, log }: Episode): Episode => ({ result: redactResult(result), log });
