<script lang="ts">
  import type { Exhibit } from '../../packs/gallery.ts';

  /** An exhibit's lesser caveats, and its credit. */
  const { exhibit }: { exhibit: Exhibit } = $props();
</script>

<ul class="hint">
  {#each exhibit.caveats as caveat (caveat)}<li>{caveat}</li>{/each}
</ul>
<p class="hint">
  {exhibit.credit}
  {#if exhibit.source}<a href={exhibit.source} target="_blank" rel="noreferrer">The source</a>{/if}
</p>

<style>
  ul {
    padding-left: 1.1rem;
  }
</style>
