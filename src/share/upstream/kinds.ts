import type { UpstreamLogs } from '../../envs/kit/logs.ts';
import { MANIFESTS } from '../../envs/registry.ts';
import type { Entry } from './entry.ts';
import { LOG_RULES } from './release.ts';

/** An environment, and how it shows in upstream's logs. */
export type Kind = UpstreamLogs & { env: string };

export async function loadKinds(): Promise<Kind[]> {
  const kinds = MANIFESTS.map(async ({ id, parts }) =>
    parts.logs ? { env: id, ...(await parts.logs()).logs } : [],
  );
  return (await Promise.all(kinds)).flat();
}

/** A line that does not show its release may still show its environment, in the way of either. */
function kindShownBy(kinds: Kind[], entry: Entry): Kind | undefined {
  const releases = entry.release ? [LOG_RULES[entry.release]] : Object.values(LOG_RULES);
  return kinds.find((kind) => releases.some(({ shows }) => shows(entry, kind)));
}

export function kindNamed(kinds: Kind[], task: string): Kind | undefined {
  return kinds.find(({ name }) => name?.test(task));
}

/** The environment of a log that was taken out of its folder. */
export function inferKind(kinds: Kind[], entries: Entry[]): Kind | undefined {
  for (const entry of entries) {
    const kind = kindShownBy(kinds, entry);
    if (kind) return kind;
  }
  return undefined;
}
