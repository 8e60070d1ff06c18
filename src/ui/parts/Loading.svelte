<script lang="ts">
  const { text = 'Loading', fraction }: { text?: string; fraction?: number } = $props();
</script>

<p class="hint" role="status">{text}…</p>
{#if fraction !== undefined}<progress aria-label="Loading" value={fraction}></progress>{/if}
