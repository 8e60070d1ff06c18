import { QUICK } from '../../packs/catalogue.ts';
import { accessesOf, type Access, type Role } from '../../run/experiment/access.ts';
import type { ExperimentFile, Fields } from '../../run/experiment/file.ts';
import { inFile, pairsOf } from '../../run/experiment/pairs.ts';
import { flagsOf, joinFlags } from '../../run/experiment/read-fields.ts';
import { entrantOf, newExperiment } from '../../run/experiment/runs.ts';
import { agentFields, modelFields, taskFields } from '../../run/experiment/write-fields.ts';
import type { RunFlags } from '../../run/flags.ts';
import type { Secrets } from '../../run/runner.ts';
import type { SetUp } from '../../run/set-up.ts';
import { redactRun } from '../../share/redact.ts';
import { newRun, type Run, type RunConfig } from '../../store/run.ts';
import { Draft, draft as runDraft } from '../new-run/draft.svelte.ts';
import { configOf, findPacks } from './read-in-page.ts';

/** One part of the form: the tasks, a model or an agent. Of its draft, only what `fieldsOf` takes counts. */
export class Entry {
  readonly draft = new Draft();
  name = $state('');
  /** Its fields in an opened file for which it has no input. */
  others = $state.raw<Fields>({});
  isOpen = $state(true);

  constructor(private readonly fieldsOf: (setUp: SetUp) => Fields) {}

  toFields(prepare = (config: RunConfig) => config): Fields {
    const [config] = this.draft.toConfigs() as [RunConfig];
    return { name: this.name.trim() || undefined, ...this.fieldsOf(prepare(config)), ...this.others };
  }

  /** `fields` are its own in the file, and `config` is what they mean. It does not keep those that are `elsewhere`. */
  fill({ name = '', ...fields }: Fields, config: RunConfig, elsewhere: Fields = {}): this {
    const shown = Object.keys({ ...this.fieldsOf(config), ...elsewhere });
    this.draft.fill({ ...config, name: undefined });
    this.name = String(name);
    this.others = Object.fromEntries(Object.entries(fields).filter(([field]) => !shown.includes(field)));
    this.isOpen = false;
    return this;
  }
}

export const newModel = (): Entry => new Entry(modelFields);
export const newAgent = (): Entry => new Entry(agentFields);

const withoutCredentials = (config: RunConfig): RunConfig => redactRun(newRun(config)).config;

/** The content of the experiment form. It starts by way of its file, so that the launcher would play the same. */
export class ExperimentDraft {
  readonly shared = new Entry(taskFields);
  models = $state.raw([newModel()]);
  agents = $state.raw([newAgent()]);

  /** A quick check is an experiment of the quick pack and one agent. */
  constructor(readonly quick = false) {
    for (const { draft } of this.models) [draft.choice, draft.secrets] = [runDraft.choice, runDraft.secrets];
    if (!quick) return;
    this.shared.draft.packs = [{ id: QUICK.id }];
    for (const { draft } of this.agents) draft.protocols = [QUICK.protocol];
  }

  /** `chosen` are the files that came with it. */
  static async open(file: ExperimentFile, source: string, chosen: File[] = []): Promise<ExperimentDraft> {
    const { shared } = pairsOf(file, source);
    const opened = new ExperimentDraft();
    try {
      const packs = await findPacks(shared.pack);
      const read = (flags: RunFlags): Promise<RunConfig> => configOf(flags, packs, chosen);
      const config = await read(shared);
      opened.shared.fill(file.shared, config, agentFields(config));
      [opened.models, opened.agents] = [[], []];
      for (const fields of file.models)
        opened.models.push(newModel().fill(fields, await read(flagsOf(fields, 'model'))));
      for (const fields of file.agents)
        opened.agents.push(newAgent().fill(fields, await read(joinFlags(shared, flagsOf(fields, 'agent')))));
    } catch (error) {
      throw inFile(source, error);
    }
    return opened;
  }

  /** The file to save has no credentials in its addresses. The one to play keeps them, so that they are refused. */
  toFile(prepare = withoutCredentials): ExperimentFile {
    return {
      shared: this.shared.toFields(prepare),
      models: this.models.map((model) => model.toFields(prepare)),
      agents: this.agents.map((agent) => agent.toFields(prepare)),
    };
  }

  async toRuns(): Promise<{ runs: Run[]; accesses: Access[] }> {
    const { title, pairs } = pairsOf(
      this.toFile((config) => config),
      'The form',
    );
    const { packs, helperChoice, helperSecrets } = this.shared.draft;
    const draftOf = (entrant: number): Draft =>
      (this.models[Math.floor(entrant / this.agents.length)] as Entry).draft;
    const entrants = pairs.map(async ({ model, agent, flags }, entrant) => {
      const config = await configOf({ ...flags, name: this.quick ? undefined : flags.name }, packs);
      const { standIn, script } = draftOf(entrant);
      return {
        model,
        agent,
        config: { ...config, script: standIn === 'script' ? script?.replies : undefined },
      };
    });
    const runs = newExperiment(await Promise.all(entrants), { title, quick: this.quick || undefined });

    function typedFor(run: Run, role: Role): Secrets | undefined {
      if (role === 'model') return draftOf(entrantOf(run)).secrets;
      // An opened file may give an agent a helper of its own.
      const { spec, baseUrl } = run.config.helper ?? {};
      return spec === helperChoice.spec && baseUrl === helperChoice.baseUrl ? helperSecrets : undefined;
    }
    return { runs, accesses: accessesOf(runs, typedFor) };
  }
}
