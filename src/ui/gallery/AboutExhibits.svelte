<script lang="ts">
  import { exhibitsOf } from '../../packs/gallery.ts';
  import type { Run } from '../../store/run.ts';
  import Caveats from './Caveats.svelte';

  /** Stands beside the scores of runs, for those that came from the gallery. A table's own notes have the warnings. */
  const { runs, warns = true }: { runs: Run[]; warns?: boolean } = $props();
</script>

{#each exhibitsOf(runs) as exhibit (exhibit.id)}
  <div class="stack tight">
    {#if warns}<p class="notice warn">{exhibit.warning}</p>{/if}
    <details>
      <summary class="hint">{exhibit.title}: more caveats, and the credit</summary>
      <div class="stack tight"><Caveats {exhibit} /></div>
    </details>
  </div>
{/each}
