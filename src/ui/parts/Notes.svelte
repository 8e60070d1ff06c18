<script lang="ts">
  /** What there is to say about a file that was just taken in, if anything. */
  const { notes }: { notes: string[] } = $props();
</script>

{#if notes.length > 0}
  <div class="notice" role="status">
    {#each notes as note, index (index)}<p>{note}</p>{/each}
  </div>
{/if}
