import type { Role } from '../run/experiment/access.ts';
import type { Secrets } from '../run/runner.ts';
import type { Run } from '../store/run.ts';
import { standInOf } from '../agents/index.ts';
import { activeRuns } from './active-runs.svelte.ts';
import { addressOf, recallKey } from './models/stored-keys.ts';

/** The key or the file with which this tab has played a run, if the run still has the same address. */
export function heldSecrets(run: Run, role: Role): Secrets | undefined {
  const active = activeRuns.get(run.id);
  if (active?.runner.run.config[role]?.baseUrl !== run.config[role]?.baseUrl) return undefined;
  return active?.secrets[role === 'model' ? 'agent' : role];
}

/** A key that this tab has sent to an address, or that the user asked to keep for it. */
function keyAt(address: string): string | undefined {
  const sent = [...activeRuns.values()].findLast(
    ({ runner: { run }, secrets }) =>
      secrets.agent?.key && !standInOf(run.config.model.spec) && addressOf(run.config.model) === address,
  );
  return sent?.secrets.agent?.key ?? recallKey(address);
}

/** What the tab holds for a run, with any other key for its address if it holds none. */
export function knownSecretsOf(run: Run, role: Role): Secrets {
  const [choice, held] = [run.config[role], heldSecrets(run, role)];
  if (!choice || standInOf(choice.spec)) return {};
  return { ...held, key: held?.key || keyAt(addressOf(choice)) };
}

export const knownSecrets = (run: Run): Record<'agent' | 'helper', Secrets> => ({
  agent: knownSecretsOf(run, 'model'),
  helper: knownSecretsOf(run, 'helper'),
});
