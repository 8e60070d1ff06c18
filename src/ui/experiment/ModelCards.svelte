<script lang="ts">
  import { STAND_INS } from '../../agents/index.ts';
  import { usualName } from '../../run/experiment/pairs.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import { addressOf } from '../models/stored-keys.ts';
  import AgentPicker from '../new-run/AgentPicker.svelte';
  import Destination from '../new-run/Destination.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import EntryCard from './EntryCard.svelte';
  import { newModel, type Entry, type ExperimentDraft } from './experiment-draft.svelte.ts';
  import SeveralModels from './SeveralModels.svelte';

  const { form }: { form: ExperimentDraft } = $props();

  const specOn = ({ draft }: Entry, model: string): string => `${draft.choice.spec.split(':')[0]}:${model}`;

  /** Most people compare models on one server, so a new entry has the address and the key of another. */
  function addBeside(entry: Entry, model: string): void {
    const added = newModel();
    added.draft.choice = { ...entry.draft.choice, spec: specOn(entry, model) };
    added.draft.secrets = { key: entry.draft.secrets.key };
    added.isOpen = model === '';
    form.models = [...form.models, added];
  }

  function remove(entry: Entry): void {
    form.models = form.models.filter((other) => other !== entry);
  }

  /** The entry that has this model of the server of `entry`. */
  function holderOf(entry: Entry, model: string): Entry | undefined {
    return [entry, ...form.models].find(
      ({ draft: { standIn, choice } }) =>
        !standIn &&
        choice.spec === specOn(entry, model) &&
        addressOf(choice) === addressOf(entry.draft.choice),
    );
  }

  function tick(entry: Entry, model: string, ticked: boolean): void {
    const { draft } = entry;
    const holder = holderOf(entry, model);
    if (ticked && draft.choice.spec !== specOn(entry, '')) addBeside(entry, model);
    else if (holder && holder !== entry) remove(holder);
    else draft.choice = { ...draft.choice, spec: specOn(entry, ticked ? model : '') };
  }
</script>

{#each form.models as entry, index (entry)}
  {const { draft } = $derived(entry)}
  {const spec = $derived(draft.standIn ?? draft.choice.spec)}
  {const player = $derived(draft.standIn ? STAND_INS[draft.standIn].label : spec.replace(/^[^:]*:$/, ''))}
  {#snippet offer(offered: string[])}
    <SeveralModels
      {offered}
      isTicked={(model) => holderOf(entry, model) !== undefined}
      ontick={(model, ticked) => tick(entry, model, ticked)}
    />
  {/snippet}
  <EntryCard
    {entry}
    title="Model {index + 1}"
    about={[entry.name, player].filter(Boolean).join(' · ')}
    onremove={form.models.length > 1 ? () => remove(entry) : undefined}
  >
    {#if form.quick}
      <ModelPicker bind:choice={draft.choice} bind:secrets={draft.secrets} {offer} />
    {:else}
      <AgentPicker {draft} {offer} />
      <div class="fields">
        <label class="field">
          <span>Name in the table</span>
          <input maxlength="90" placeholder={player && usualName({ model: spec })} bind:value={entry.name} />
        </label>
        <NumberField label="Price per million in" min="0" step="any" bind:value={draft.price.input} />
        <NumberField label="Price per million out" min="0" step="any" bind:value={draft.price.output} />
      </div>
    {/if}
  </EntryCard>
  <Destination packs={form.shared.draft.packs} model={draft.standIn ? { spec } : draft.choice} />
{/each}
<div>
  <button type="button" onclick={() => addBeside(form.models.at(-1) as Entry, '')}>Add a model</button>
</div>
