<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { MANIFESTS } from '../../envs/registry.ts';
  import { describeInterval, percent } from '../../report/describe.ts';
  import type { PackReport } from '../../report/report.ts';
  import { indexOf, overallOf } from '../../report/standing.ts';
  import PaperContext from './PaperContext.svelte';

  /** The figures that sum up several packs. */
  const { results, reports }: { results: Result[]; reports: PackReport[] } = $props();

  const index = $derived(results.some(({ env }) => env !== results[0]?.env) ? indexOf(results) : undefined);
  const overall = $derived(overallOf(results, reports));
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

{#if overall?.score != null}
  <section class="card stack tight" aria-label="Overall score">
    <h2>AgentBench overall score</h2>
    <p>
      <strong class="figure">{overall.score.toFixed(2)}</strong>
      <span class="hint">
        {#if overall.interval}95% interval {overall.interval.map((end) => end.toFixed(2)).join(' to ')},{/if}
        n = {overall.scored}. The paper's average model has 1. Each pack below says how it differs from the
        paper's set-up.
      </span>
    </p>
    <PaperContext pack="overall" estimate={overall} open />
  </section>
{/if}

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
