<script lang="ts">
  import { describeSettings } from '../../core/settings.ts';
  import type { PackRef } from '../../store/run.ts';
  import AgentSettings from '../new-run/AgentSettings.svelte';
  import DesignPicker from '../new-run/DesignPicker.svelte';
  import NoisePicker from '../new-run/NoisePicker.svelte';
  import PromptField from '../new-run/PromptField.svelte';
  import EntryCard from './EntryCard.svelte';
  import type { Entry } from './experiment-draft.svelte.ts';
  import ProtocolField from './ProtocolField.svelte';

  interface Props {
    entry: Entry;
    title: string;
    /** The packs whose instructions can be edited. */
    instructed: PackRef[];
    trials?: number;
    onremove?: () => void;
  }

  const { entry, title, instructed, trials, onremove }: Props = $props();

  const { draft } = $derived(entry);
  const design = $derived(draft.design === 'own' ? draft.ownAgent?.name : draft.design);
  const about = $derived([
    entry.name,
    design,
    ...draft.protocols,
    ...describeSettings(draft.settings),
    ...draft.noise,
  ]);
  let isEditing = $state(false);
</script>

<EntryCard {entry} {title} about={about.filter(Boolean).join(' · ')} {onremove}>
  <div class="fields">
    <label class="field">
      <span>Name in the table</span>
      <input maxlength="90" placeholder={design} bind:value={entry.name} />
    </label>
    <ProtocolField {draft} />
  </div>
  <div class="stack tight"><DesignPicker {draft} trials={Number(entry.others.trials ?? trials ?? 1)} /></div>
  <PromptField {draft} />
  <details bind:open={isEditing}>
    <summary>Instructions, temperature, limits and noise</summary>
    <div class="stack">
      <AgentSettings {draft} packs={isEditing ? instructed : []} />
      <NoisePicker {draft} />
    </div>
  </details>
</EntryCard>

<style>
  details > div {
    margin-top: 0.5rem;
  }
</style>
