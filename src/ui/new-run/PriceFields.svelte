<script lang="ts">
  import NumberField from '../parts/NumberField.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();
</script>

<div class="fields">
  <NumberField label="Price per million in" min="0" step="any" bind:value={draft.price.input} />
  <NumberField label="Price per million out" min="0" step="any" bind:value={draft.price.output} />
  <NumberField
    label="Token cap"
    placeholder="none"
    hint="A run pauses here."
    bind:value={draft.plain.tokenCap}
  />
</div>
