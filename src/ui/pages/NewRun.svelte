<script lang="ts">
  import { describeSettings } from '../../core/settings.ts';
  import type { PackRef } from '../../store/run.ts';
  import AgentPicker from '../new-run/AgentPicker.svelte';
  import AgentSettings from '../new-run/AgentSettings.svelte';
  import DesignPicker from '../new-run/DesignPicker.svelte';
  import Destination from '../new-run/Destination.svelte';
  import { draft } from '../new-run/draft.svelte.ts';
  import LaunchBar from '../new-run/LaunchBar.svelte';
  import NoisePicker from '../new-run/NoisePicker.svelte';
  import PromptField from '../new-run/PromptField.svelte';
  import ProtocolPicker from '../new-run/ProtocolPicker.svelte';
  import Spending from '../new-run/Spending.svelte';
  import { Starter } from '../new-run/starter.svelte.ts';
  import TaskFields from '../new-run/TaskFields.svelte';
  import { href } from '../routes.ts';
  import { reveal } from '../parts/reveal.ts';

  let instructed = $state.raw<PackRef[]>([]);
  let editing = $state(false);
  const starter = new Starter(draft);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    starter.start(() => draft.toConfigs(event.submitter?.getAttribute('name') === 'apart'));
  }
</script>

<svelte:head><title>New run · Benchtop</title></svelte:head>

<form class="narrow stack" onsubmit={submit} oninvalidcapture={reveal}>
  <div>
    <h1>New run</h1>
    <p class="hint">
      To compare several models or prompts, set up <a href={href.newExperiment}>an experiment</a>. To set a
      model beside AgentBench's own results, <a href={href.paper}>reproduce the paper</a>.
    </p>
  </div>

  <section class="card stack">
    <h2>Who plays</h2>
    <AgentPicker {draft} />
    <label class="field">
      <span>Label of the run</span>
      <input maxlength="200" placeholder="optional" bind:value={draft.plain.name} />
    </label>
  </section>

  {#if draft.standIn !== 'person'}
    <section class="card stack tight">
      <h2>How the model is used</h2>
      <DesignPicker {draft} trials={draft.plain.trials} />
    </section>
  {/if}

  <TaskFields {draft} bind:instructed />

  <section class="card stack tight">
    <h2>How actions are written</h2>
    <ProtocolPicker {draft} />
  </section>

  <details class="card">
    <summary>
      <h2>Noise</h2>
      <span class="hint">{draft.noise.join(', ') || 'the mess of real work'}</span>
    </summary>
    <div class="stack tight">
      <NoisePicker {draft} />
      <p class="hint">
        The ticked kinds are added together. <strong>Run clean and noisy</strong> plays the same tasks clean, and
        then under each ticked kind by itself, or under each of the five if none is ticked.
      </p>
    </div>
  </details>

  <details class="card" bind:open={editing}>
    <summary>
      <h2>Edit the agent</h2>
      <span class="hint">
        {describeSettings(draft.settings).join(', ') || 'instructions, limits, thinking'}
      </span>
    </summary>
    <div class="stack">
      <PromptField {draft} /><AgentSettings {draft} packs={editing ? instructed : []} />
    </div>
  </details>

  <details class="card">
    <summary>
      <h2>Spending</h2>
      <span class="hint">estimate, price, token cap</span>
    </summary>
    <div class="stack"><Spending {draft} /></div>
  </details>

  <LaunchBar {starter}>
    {#snippet above()}
      <Destination packs={draft.packs} model={draft.standIn ? { spec: draft.standIn } : draft.choice} />
    {/snippet}
    <button class="primary">
      {draft.protocols.length > 1 ? `Start ${draft.protocols.length} runs` : 'Start the run'}
    </button>
    <button name="apart">Run clean and noisy</button>
    <span class="hint">{draft.packs.map(({ id }) => id).join(', ')}</span>
  </LaunchBar>
</form>

<style>
  summary h2 {
    display: inline;
    margin-right: 0.4rem;
  }
  details > div {
    margin-top: 0.8rem;
  }
</style>
