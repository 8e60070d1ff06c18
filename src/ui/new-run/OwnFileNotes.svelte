<script lang="ts">
  import type { StoredPack } from '../../store/database.ts';

  const { pack }: { pack: StoredPack } = $props();
</script>

<div class="notice stack tight" role="group" aria-label="About {pack.id}">
  <p>
    The tasks come from a copy of <strong>{pack.id}</strong> in this browser. Your files are never changed.
    {#if pack.about?.personal}Run files, links and backups hold text from it too.{/if}
  </p>
  {#each pack.about?.notes ?? [] as note (note)}
    {const [sentence, ...list] = note.split('\n')}
    <p>{sentence}</p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
    {#if list.length > 0}<pre tabindex="0">{list.join('\n')}</pre>{/if}
  {/each}
</div>

<style>
  div {
    margin-top: 0.5rem;
    font-size: 0.875rem;
  }
  pre {
    max-height: 9rem;
    overflow: auto;
    font-size: 0.78rem;
  }
</style>
