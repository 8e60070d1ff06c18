import { chooseDesign, type DesignName } from '../agents/choice.ts';
import { check } from '../core/check.ts';
import type { Design } from '../core/design.ts';
import { InputError } from '../core/errors.ts';
import type { Model } from '../core/model.ts';
import type { Task } from '../core/pack.ts';
import { checkParameterNames } from '../models/user-parameters.ts';
import { EVERY_NOISE } from '../noise/kinds.ts';
import { configSchema, newRun, type Run, type RunConfig } from '../store/run.ts';
import { VERSION } from '../store/versions.ts';
import type { ConnectedModel } from './connect.ts';
import type { Pack } from './packs.ts';

/** How episodes are played. Give the same to `play` and to `describeRun`, so that a run file can be replayed. */
export interface SetUp extends Partial<Pick<RunConfig, 'protocol' | 'settings' | 'options' | 'noise'>> {
  /** How the model is used: a built-in design by its name, or the program's own. */
  design?: DesignName | Design;
  /** The second model, for tasks that need a host, a customer or a judge. */
  helper?: Model & Partial<Pick<ConnectedModel, 'choice'>>;
}

/** What a run records of a design that has no name, and of a helper that did not come from `connect`. */
const OWN_DESIGN = { name: "a program's own design" };
const OWN_HELPER = { spec: "a program's own model" };

/** The configuration that the page would record for the same choices. */
export function configOf(
  packs: Pick<Pack, 'id' | 'file' | 'seed'>[],
  { protocol, settings, options, noise, design, helper, ...others }: SetUp,
  more: Partial<RunConfig> = {},
): RunConfig {
  const [unknown] = Object.keys(others);
  if (unknown) throw new InputError(`There is no option "${unknown}".`);
  if (design && typeof design !== 'string' && typeof design.default !== 'function')
    throw new InputError('A design is a name, or an object whose "default" is the function that plays.');
  const [seed = 0, another] = new Set(packs.map((pack) => pack.seed ?? 0));
  if (another !== undefined)
    throw new InputError(`A run has one seed, but these packs were loaded with ${seed} and ${another}.`);
  const given = {
    model: { spec: '' },
    agent: typeof design === 'string' ? chooseDesign(design) : design && OWN_DESIGN,
    helper: helper && (helper.choice ?? OWN_HELPER),
    packs: packs.map(({ id, file }) => ({ id, file })),
    protocol,
    settings,
    options,
    noise: noise?.length === 0 ? undefined : noise,
    seed,
    ...more,
  };
  const config = check(configSchema, given, 'The set-up');
  checkParameterNames(Object.keys(config.settings.parameters ?? {}));
  return { ...config, noise: config.noise && EVERY_NOISE.filter((kind) => config.noise?.includes(kind)) };
}

/** The first line of a run file. `model` is one from `connect`, or the name of whatever else played. */
export function describeRun<T extends Task>(
  packs: Pack<T>[],
  model: ConnectedModel | string,
  { name, trials, ...setUp }: SetUp & Partial<Pick<RunConfig, 'name' | 'trials'>> = {},
): Run {
  if (typeof model !== 'string' && typeof model?.info !== 'function')
    throw new InputError('describeRun takes a model from connect, or a name for whatever else played.');
  const [choice, info] = typeof model === 'string' ? [{ spec: model }] : [model.choice, model.info()];
  return { ...newRun(configOf(packs, setUp, { model: choice, name, trials })), benchtop: VERSION, info };
}
