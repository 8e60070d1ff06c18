<script lang="ts">
  import NumberField from '../parts/NumberField.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  const BROWSERS_CONNECTIONS = 6;
  const hint = $derived(
    (draft.plain.concurrency ?? 1) > BROWSERS_CONNECTIONS
      ? 'A browser sends a server at an http:// address only six requests at once. The launcher has no such limit.'
      : undefined,
  );
</script>

<NumberField label="Episodes at once" placeholder="1" max="64" {hint} bind:value={draft.plain.concurrency} />
