<script lang="ts">
  import type { Problem as Setback } from '../../run/experiment/check-models.ts';
  import Problem from '../parts/Problem.svelte';

  /** What kept models from playing, each under its name. */
  const { problems }: { problems: Partial<Setback>[] } = $props();
</script>

{#each problems as problem (problem)}
  <div class="stack tight">
    {#if problem.who}<h3>{problem.who}</h3>{/if}
    <Problem error={problem.error} />
  </div>
{/each}
