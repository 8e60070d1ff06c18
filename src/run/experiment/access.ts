import { standInOf } from '../../agents/index.ts';
import { groupBy } from '../../core/group-by.ts';
import type { ModelChoice } from '../../models/backend.ts';
import { placeOf, type Run } from '../../store/run.ts';
import type { RunSecrets, Secrets } from '../runner.ts';
import { entrantOf } from './runs.ts';

export type Role = 'model' | 'helper';

/**
 * How one model of an experiment is reached: its address, which may be corrected, and its key or its file. They are
 * kept together, so that a key can never go to another server.
 */
export interface Access {
  role: Role;
  name: string;
  /** The entrants that use it. */
  entrants: number[];
  choice: ModelChoice;
  secrets: Secrets;
  /** The spec that was meant, where that of a model which has played nothing was mistyped. */
  meant?: string;
}

/** One for each model and helper of these runs. Its last run gives its address, and `known` what goes with that. */
export function accessesOf(runs: Run[], known: (run: Run, role: Role) => Secrets | undefined): Access[] {
  return (['model', 'helper'] as const).flatMap((role) => {
    const uses = runs.flatMap((run) => {
      const choice = run.config[role];
      return choice && !standInOf(choice.spec) ? [{ run, choice }] : [];
    });
    const groups = groupBy(uses, ({ run, choice }) =>
      role === 'model' ? (placeOf(run)?.model ?? entrantOf(run)) : JSON.stringify(choice),
    );
    return [...groups.values()].flatMap((same) =>
      same.slice(-1).map(({ run, choice }) => ({
        role,
        name: role === 'model' ? (placeOf(run)?.model ?? choice.spec) : `The helper ${choice.spec}`,
        entrants: same.map((use) => entrantOf(use.run)),
        choice,
        secrets: known(run, role) ?? {},
      })),
    );
  });
}

const find = (accesses: Access[], run: Run, role: Role): Access | undefined =>
  accesses.find((access) => access.role === role && access.entrants.includes(entrantOf(run)));

/** A run whose model goes by another spec. A name that was made of the old one follows. */
function respelt(run: Run, spec: string): Run {
  const { config, experiment } = run;
  const follow = (name?: string): string | undefined => name?.replace(config.model.spec, () => spec);
  const isNamedBySpec = experiment?.model === config.model.spec;
  return {
    ...run,
    info: undefined,
    config: {
      ...config,
      name: isNamedBySpec ? follow(config.name) : config.name,
      model: { ...config.model, spec },
    },
    experiment: experiment && { ...experiment, model: isNamedBySpec ? spec : experiment.model },
  };
}

/** A run with the addresses that these give, and any corrected spec. */
export function atAddresses(run: Run, accesses: Access[]): Run {
  const config = { ...run.config };
  for (const role of ['model', 'helper'] as const) {
    const [choice, access] = [config[role], find(accesses, run, role)];
    if (choice && access) config[role] = { ...choice, baseUrl: access.choice.baseUrl };
  }
  const meant = find(accesses, run, 'model')?.meant;
  return meant && meant !== config.model.spec ? respelt({ ...run, config }, meant) : { ...run, config };
}

const serverOf = ({ spec, baseUrl }: ModelChoice): string => `${spec.split(':')[0]} ${baseUrl ?? ''}`;

/**
 * A run's keys and files. It gets none that were given for another address. A model without a key has that of another
 * at the same address, so that one key serves all the models of a provider.
 */
export function secretsFor(run: Run, accesses: Access[]): RunSecrets {
  const [agent, helper] = (['model', 'helper'] as const).map((role) => {
    const [choice, own] = [run.config[role], find(accesses, run, role)];
    const there = accesses.filter((access) => choice && serverOf(access.choice) === serverOf(choice));
    if (!own || !there.includes(own)) return undefined;
    return { ...own.secrets, key: [own, ...there].map(({ secrets }) => secrets.key).find(Boolean) };
  });
  return { agent, helper };
}
