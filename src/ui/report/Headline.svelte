<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { MANIFESTS } from '../../envs/registry.ts';
  import { describeInterval, percent } from '../../report/describe.ts';
  import type { PackReport } from '../../report/report.ts';
  import { aimsAtPaper, indexOf } from '../../report/standing.ts';
  import type { Run } from '../../store/run.ts';
  import PaperTables from '../paper/PaperTables.svelte';

  /** The figures that sum up several packs. */
  const { run, results, reports }: { run: Run; results: Result[]; reports: PackReport[] } = $props();

  const index = $derived(results.some(({ env }) => env !== results[0]?.env) ? indexOf(results) : undefined);
</script>

{#if index && index.environments > 1}
  <section class="card figures" aria-label="Index">
    <div>
      <h2>{index.quick ? 'Quick index' : 'Benchtop index'}</h2>
      <strong class="figure">{percent(index.score)}</strong>
      <p class="hint">{describeInterval(index)}</p>
    </div>
    {#each Object.entries(index.areas) as [area, estimate] (area)}
      <div>
        <h3>{area}</h3>
        <strong class="figure lesser">{percent(estimate.score)}</strong>
        <p class="hint">{describeInterval(estimate)}</p>
      </div>
    {/each}
    <p class="hint about">
      The mean score over {index.environments} of the {MANIFESTS.length} built-in environments. It is not AgentBench's
      overall score.
    </p>
  </section>
{/if}

{#if aimsAtPaper(reports)}<PaperTables runs={[run]} {results} {reports} />{/if}

<style>
  .figures {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.6rem 2.5rem;
  }
  h3 {
    text-transform: capitalize;
  }
  .lesser {
    font-size: 1.3rem;
  }
  .about {
    width: 100%;
  }
</style>
