<script lang="ts" module>
  import { keptDraft } from './kept-draft.svelte.ts';

  export const restore = (): Promise<void> => keptDraft.restore();
</script>

<script lang="ts">
  import { InputError } from '../../core/errors.ts';
  import { count } from '../../lib/words.ts';
  import { readExperimentFile } from '../../run/experiment/file.ts';
  import type { PackRef } from '../../store/run.ts';
  import TaskFields from '../new-run/TaskFields.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import Problem from '../parts/Problem.svelte';
  import { download } from '../share/download.ts';
  import AgentCard from './AgentCard.svelte';
  import { ExperimentDraft, newAgent } from './experiment-draft.svelte.ts';
  import Launch from './Launch.svelte';
  import ModelCards from './ModelCards.svelte';
  import OtherFields from './OtherFields.svelte';
  import { readChosen } from './read-in-page.ts';

  const { form } = $derived(keptDraft);
  const { shared, models, agents } = $derived(form);

  let instructed = $state.raw<PackRef[]>([]);
  let opened = $state<string>();
  let unsaved = $state.raw<unknown>();

  $effect(() => keptDraft.keep());

  /** The experiment's own file is the one that lists the models. The others are files that it names. */
  async function open(files: File[]): Promise<void> {
    const candidates = files.filter(({ name }) => files.length === 1 || /\.(?:ya?ml|json)$/i.test(name));
    const texts = await Promise.all(candidates.map(({ name }) => readChosen(name, files)));
    const file = texts.find(({ text }) => /\bmodels["']?\s*:/.test(text)) ?? texts[0];
    if (!file) throw new InputError('An experiment is a JSON or YAML file, and none of these is.');
    keptDraft.form = await ExperimentDraft.open(readExperimentFile(file), file.name, files);
    [opened, keptDraft.error] = [file.name, undefined];
  }

  function save(): void {
    try {
      download({ name: 'experiment.yaml', type: 'application/yaml', parts: [keptDraft.toText()] });
      unsaved = undefined;
    } catch (error) {
      unsaved = error;
    }
  }
</script>

<Launch {form}>
  <div>
    <h1>New experiment</h1>
    <p>Every model plays the same tasks with every agent, one after another. You get one table.</p>
  </div>
  <Problem error={keptDraft.error} />
  <FileDrop label="Open a file" receive={open}>
    Have the experiment as a JSON or YAML file? Drop it here, with any prompts or agents that it names.
  </FileDrop>
  {#if opened}
    <p class="notice" role="status">
      {opened} is in the form. Nothing has started. Check each server's address before you give it a key.
    </p>
  {/if}

  {#key form}
    <label class="field">
      <span>Title</span>
      <input maxlength="200" placeholder="Experiment" bind:value={shared.name} />
    </label>
    <ModelCards {form} />

    {#each agents as entry, index (entry)}
      <AgentCard
        {entry}
        {instructed}
        title="Agent {index + 1}"
        trials={shared.draft.plain.trials}
        onremove={agents.length > 1 ? () => (form.agents = agents.toSpliced(index, 1)) : undefined}
      />
    {/each}
    <div>
      <button type="button" onclick={() => (form.agents = [...agents, newAgent()])}>Add an agent</button>
    </div>

    <TaskFields draft={shared.draft} bind:instructed>
      <NumberField
        label="Token cap for each run"
        placeholder="none"
        bind:value={shared.draft.plain.tokenCap}
      />
    </TaskFields>
    <OtherFields entry={shared} />
  {/key}

  {#snippet bar()}
    <Problem error={unsaved} />
    <div class="row">
      <button class="primary">Start the experiment</button>
      <button type="button" onclick={save}>Save as a file</button>
      <span class="hint">
        {count(models.length, 'model')} by {count(agents.length, 'agent')}, on
        {shared.draft.packs.map(({ id }) => id).join(', ') || 'no pack yet'}
      </span>
    </div>
  {/snippet}
</Launch>
