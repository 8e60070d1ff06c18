<script lang="ts">
  import ModelPicker from '../models/ModelPicker.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  const KINDS = [
    ['agent', "The agent's own model"],
    ['model', 'Another model'],
    ['person', 'You'],
  ] as const;
</script>

<div class="row tight" role="group" aria-label="Kind of helper">
  {#each KINDS as [kind, label] (kind)}
    <button
      type="button"
      class="tab"
      aria-pressed={draft.helperKind === kind}
      onclick={() => (draft.helperKind = kind)}
    >
      {label}
    </button>
  {/each}
</div>

{#if draft.helperKind === 'model'}
  <ModelPicker bind:choice={draft.helperChoice} bind:secrets={draft.helperSecrets} />
{:else if draft.helperKind === 'person'}
  <p>Answer on the run's page, or in the episode that is playing.</p>
{:else}
  <p>It answers in a conversation of its own. The score is marked as self-judged.</p>
{/if}
