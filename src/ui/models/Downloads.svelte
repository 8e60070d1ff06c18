<script lang="ts">
  import { listDownloads, type Download } from '../../models/page/downloads.ts';
  import { formatBytes } from '../../models/page/sizes.ts';
  import Problem from '../parts/Problem.svelte';

  let listing = $state.raw(listDownloads());

  function remove(download: Download): void {
    listing = download.remove().then(listDownloads);
  }
</script>

<section class="stack tight">
  <h3>Models kept in this browser</h3>
  {#await listing then downloads}
    {#each downloads as download (download)}
      <div class="row spread">
        <p>{download.name} <span class="hint">{formatBytes(download.bytes)}</span></p>
        <button type="button" aria-label={`Delete ${download.name}`} onclick={() => remove(download)}>
          Delete
        </button>
      </div>
    {:else}
      <p class="hint">None yet. A model is downloaded once, and kept until you delete it here.</p>
    {/each}
  {:catch error}
    <Problem {error} />
  {/await}
</section>
