<script lang="ts">
  import type { Entry } from './experiment-draft.svelte.ts';

  /** Shows the fields of an opened file for which the form has no input. They are played and saved like the rest. */
  const { entry }: { entry: Entry } = $props();

  const fields = $derived(
    Object.entries(entry.others).map(([name, value]) => `${name} ${JSON.stringify(value)}`),
  );
</script>

{#if fields.length > 0}
  <div class="notice row spread">
    <p>The file also sets: {fields.join(', ')}.</p>
    <button type="button" onclick={() => (entry.others = {})}>Leave that out</button>
  </div>
{/if}
