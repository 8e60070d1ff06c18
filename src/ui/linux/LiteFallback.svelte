<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import type { RunConfig } from '../../store/run.ts';
  import LinuxImage from './LinuxImage.svelte';

  /** Offers real Linux if episodes ran on the lite engine although nobody chose it. */
  const { runs }: { runs: { run?: { config: RunConfig }; results: Result[] }[] } = $props();

  const fellBack = $derived(
    runs.some(
      ({ run, results }) =>
        !run?.config.options?.engine &&
        !run?.config.imported &&
        results.some(({ conditions }) => conditions?.engine === 'lite'),
    ),
  );
</script>

{#if fellBack}
  <details class="notice">
    <summary>Shell tasks ran on Lite, for want of a Linux image. Get real Linux</summary>
    <LinuxImage />
  </details>
{/if}
