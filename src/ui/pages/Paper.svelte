<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { PAPER_SETS } from '../../packs/paper.ts';
  import { receiveDropped } from '../../packs/receive.ts';
  import { describeTotal } from '../../report/readiness.ts';
  import AgentPicker from '../new-run/AgentPicker.svelte';
  import ConcurrencyField from '../new-run/ConcurrencyField.svelte';
  import HelperPicker from '../new-run/HelperPicker.svelte';
  import LaunchBar from '../new-run/LaunchBar.svelte';
  import PriceFields from '../new-run/PriceFields.svelte';
  import { Starter } from '../new-run/starter.svelte.ts';
  import { preset } from '../paper/preset.svelte.ts';
  import SetRow from '../paper/SetRow.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import { reveal } from '../parts/reveal.ts';

  const { draft } = preset;
  const starter = new Starter(draft);
  let numbers: HTMLElement;
  const ready = $derived(preset.isCurrent ? preset.ready.length : 0);
  const role = PAPER_SETS.find(({ helper }) => helper)?.helper;

  function check(): void {
    starter.error = undefined;
    preset.check().catch((thrown: unknown) => (starter.error = thrown));
  }

  /** A wrong number is shown at its own field. The model's fields may still be empty. */
  function askToCheck(): void {
    if ([...numbers.querySelectorAll('input')].every((field) => field.reportValidity())) check();
  }

  async function receive(files: File[]): Promise<void> {
    const earlier = draft.lastDrop;
    draft.lastDrop = files;
    await receiveDropped(files, earlier);
    check();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (ready > 0) starter.start(() => preset.toConfigs());
  }
</script>

<svelte:head><title>Reproduce the paper · Benchtop</title></svelte:head>

<form class="narrow stack" onsubmit={submit} oninvalidcapture={reveal}>
  <div>
    <h1>Reproduce the paper</h1>
    <p class="hint">
      A model plays the eight test sets of AgentBench (Liu et al., ICLR 2024), and gets a row in the paper's
      tables.
    </p>
  </div>

  <section class="card stack">
    <h2>The eight sets</h2>
    <p class="hint">
      The check downloads each set, and lets the reference solver play a few of its tasks. It asks no model.
    </p>
    <ol>
      {#each PAPER_SETS as pack, index (pack.id)}
        <SetRow {pack} set={preset.sets[index]} isChecking={preset.isChecking} {draft} />
      {/each}
    </ol>
    <FileDrop label="Choose files" folders {receive}>
      Drop a Mind2Web shard and its ranks here, or official files that cannot be downloaded.
    </FileDrop>
  </section>

  <section class="card stack" bind:this={numbers}>
    <h2>What it costs</h2>
    <PriceFields {draft} />
    <div class="fields">
      <NumberField
        label="Tasks per set"
        placeholder="all"
        hint="Fewer give no overall score."
        bind:value={draft.plain.limit}
      />
      <ConcurrencyField {draft} />
    </div>
    {#if preset.isCurrent}<p class="notice" role="status">
        {describeTotal(preset.sets, draft.givenPrice)}
      </p>{/if}
  </section>

  <section class="card stack">
    <h2>Who plays</h2>
    <AgentPicker {draft} />
  </section>

  <section class="card stack">
    <h2>Who is the puzzles' {role}</h2>
    <HelperPicker {draft} />
  </section>

  <LaunchBar {starter}>
    <button type="button" class={{ primary: ready === 0 }} disabled={preset.isChecking} onclick={askToCheck}>
      {preset.sets.length > 0 && !preset.isChecking ? 'Check again' : 'Check the sets'}
    </button>
    {#if ready > 0}
      <button class="primary">
        {ready === PAPER_SETS.length ? 'Play all eight sets' : `Play the ${count(ready, 'ready set')}`}
      </button>
    {:else if preset.isChecking}
      <span class="hint" role="status">{preset.sets.length} of {PAPER_SETS.length} checked…</span>
    {:else if preset.sets.length > 0}
      <span class="hint">
        {preset.isCurrent ? 'No set is ready.' : 'The set-up has changed since the check.'}
      </span>
    {/if}
  </LaunchBar>
</form>

<style>
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
</style>
