import { check } from '../../core/check.ts';
import { InputError } from '../../core/errors.ts';
import type { ProtocolName, Settings } from '../../core/settings.ts';
import { MANIFESTS } from '../../envs/registry.ts';
import { modelChoiceSchema, type ModelChoice } from '../../models/backend.ts';
import { chooseDesign, isDesignName, type DesignChoice, type DesignName } from '../../agents/choice.ts';
import { isProgram, standInOf, type StandIn } from '../../agents/index.ts';
import type { Script } from '../../agents/script.ts';
import { ANY_DEVICE } from '../../models/page/suited-model.ts';
import { EVERY_NOISE, NOISE_KINDS, type NoiseKind } from '../../noise/kinds.ts';
import type { Secrets } from '../../run/runner.ts';
import { setUpOf, type SetUp } from '../../run/set-up.ts';
import { configSchema, type PackRef, type RunConfig } from '../../store/run.ts';
import { recall } from '../preferences.ts';
import { ownAgents, type OwnAgent } from './own-agents.svelte.ts';

/** The fields of a set-up that the form holds just as they are. */
type Plain = Omit<
  SetUp,
  'model' | 'script' | 'agent' | 'helper' | 'packs' | 'noise' | 'protocol' | 'settings' | 'options' | 'price'
>;

/** A set-up while it is edited. */
export class Draft {
  /** Without a stand-in, `choice` plays. */
  standIn = $state<StandIn>();
  choice = $state.raw<ModelChoice>(modelChoiceSchema.safeParse(recall('model')).data ?? ANY_DEVICE);
  secrets = $state.raw<Secrets>({});
  /** With `own`, `ownAgent` plays. */
  design = $state<DesignName | 'own'>('react');
  ownName = $state<string>();
  script = $state.raw<{ name: string; replies: Script }>();
  helperKind = $state<'agent' | 'model' | 'person'>('agent');
  helperChoice = $state.raw<ModelChoice>({ spec: 'openai:' });
  helperSecrets = $state.raw<Secrets>({});
  packs = $state.raw<PackRef[]>(MANIFESTS.slice(0, 1).map(({ id }) => ({ id })));
  /** The files that were dropped last. The next drop may complete them. */
  lastDrop: File[] = [];
  noise = $state<NoiseKind[]>([]);
  protocols = $state<ProtocolName[]>([]);
  settings = $state<Settings>({});
  options = $state<Record<string, string | undefined>>({});
  plain = $state<Partial<Plain>>({});
  price = $state<{ input?: number; output?: number }>({});

  /** What a second model is needed for, if the chosen packs need one. */
  helperRole = $state<string>();
  /** A helper that came with a set-up stays, even if no pack is known to need one. */
  #isHelperGiven = $state(false);

  get hasHelper(): boolean {
    return this.helperRole !== undefined || this.#isHelperGiven;
  }

  get givenOptions(): Draft['options'] {
    return Object.fromEntries(Object.entries(this.options).filter(([, value]) => value));
  }

  get givenPrice(): RunConfig['price'] {
    const { input, output } = this.price;
    return input === undefined && output === undefined
      ? undefined
      : { input: input ?? 0, output: output ?? 0 };
  }

  get ownAgent(): OwnAgent | undefined {
    return ownAgents.all.find(({ name }) => name === this.ownName) ?? ownAgents.chosen;
  }

  /** One configuration for each chosen protocol, and with `apart` for no noise and for each kind by itself. */
  toConfigs(apart = false): RunConfig[] {
    if (this.packs.length === 0) throw new InputError('Choose at least one pack of tasks.');
    const shared = {
      ...this.#agent(),
      agent: this.#design(),
      helper: this.hasHelper
        ? { agent: undefined, model: this.helperChoice, person: { spec: 'person' } }[this.helperKind]
        : undefined,
      packs: this.packs,
      settings: $state.snapshot(this.settings),
      options: this.givenOptions,
      ...$state.snapshot(this.plain),
      name: this.plain.name?.trim() || undefined,
      price: this.givenPrice,
    };
    const protocols = this.protocols.length > 0 ? this.protocols : [undefined];
    const ticked = EVERY_NOISE.filter((kind) => this.noise.includes(kind));
    const together = ticked.length > 0 ? ticked : undefined;
    const noises = apart ? [undefined, ...(together ?? NOISE_KINDS).map((kind) => [kind])] : [together];
    return protocols.flatMap((protocol) =>
      noises.map((noise) => check(configSchema, { ...shared, protocol, noise }, 'The form')),
    );
  }

  /** Replaces all that the form holds. */
  fill(config: RunConfig): void {
    const { model, script, agent, helper, packs, noise, protocol, settings, options, price, ...plain } =
      setUpOf(config);
    this.#adopt(agent);
    // A key that was typed for another address must not be sent to the addresses of this set-up.
    [this.secrets, this.helperSecrets] = [{}, {}];
    this.standIn = standInOf(model.spec);
    if (!this.standIn && !isProgram(model.spec)) this.choice = model;
    this.script = script && { name: model.spec.replace(/^script:/, ''), replies: script };
    this.#isHelperGiven = helper !== undefined;
    this.helperKind = !helper ? 'agent' : helper.spec === 'person' ? 'person' : 'model';
    if (helper && this.helperKind === 'model') this.helperChoice = helper;
    [this.noise, this.protocols, this.price] = [noise ?? [], protocol ? [protocol] : [], price ?? {}];
    Object.assign(this, { packs, settings, options, plain });
  }

  /** The design's code joins the user's agents, and does not run. */
  #adopt(choice: DesignChoice = { name: 'react' }): void {
    const { name, code } = choice;
    if (code !== undefined) ownAgents.add({ name, code });
    else if (!isDesignName(name))
      throw new InputError(`This version has no design "${name}". Reload the page to update.`);
    this.design = code === undefined ? (name as DesignName) : 'own';
    this.ownName = ownAgents.chosen?.name;
  }

  #design(): DesignChoice | undefined {
    if (this.standIn === 'person') return undefined;
    if (this.design !== 'own') return chooseDesign(this.design);
    if (!this.ownAgent) throw new InputError('Write your agent, or choose its file.');
    return this.ownAgent;
  }

  #agent(): Pick<RunConfig, 'model' | 'script'> {
    if (this.standIn !== 'script') return { model: this.standIn ? { spec: this.standIn } : this.choice };
    if (!this.script) throw new InputError('Choose the file of scripted replies.');
    return { model: { spec: `script:${this.script.name}` }, script: this.script.replies };
  }
}

/** The New run form's content. There is one for the tab, so that it is still there after a look at a run. */
export const draft = new Draft();
