import { describeSettings } from '../core/settings.ts';
import { STAND_INS, standInOf } from '../models/stand-ins/index.ts';
import type { Run, RunConfig } from '../store/run.ts';

export function agentName({ model }: RunConfig): string {
  const standIn = standInOf(model.spec);
  return standIn && standIn !== 'script' ? STAND_INS[standIn].label : model.spec;
}

/** A name for each run that no other of them has: the agent's, and as much more as it takes. */
export function agentNames(runs: Run[]): string[] {
  const details: ((run: Run, index: number) => string | undefined)[] = [
    ({ config }) => config.fork && 'fork',
    ({ config }) => config.noise?.join(' and ') ?? 'clean',
    ({ config }) => config.protocol,
    ({ config }) => describeSettings(config.settings).join(', '),
    (_, index) => `run ${index + 1}`,
  ];
  return details.reduce(
    (names, detail) =>
      runs.map((run, index) => {
        const twins = runs.flatMap((other, at) => (names[at] === names[index] ? [detail(other, at)] : []));
        return [names[index], new Set(twins).size > 1 && detail(run, index)].filter(Boolean).join(', ');
      }),
    runs.map(({ config }) => agentName(config)),
  );
}
