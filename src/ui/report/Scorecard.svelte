<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { asProgress, estimate, mainScore } from '../../core/metrics.ts';
  import { MANIFESTS } from '../../envs/registry.ts';
  import { baselinesOf } from '../../packs/baselines.ts';
  import { describeInterval, percent } from '../../report/describe.ts';
  import { byEnvironment } from '../../report/standing.ts';
  import RangeChart from './RangeChart.svelte';

  /** A table of a mixed pack's results, with one row for each environment. */
  const { results, label = 'Scorecard' }: { results: Result[]; label?: string } = $props();

  const rows = $derived(
    byEnvironment(results).map(([env, own]) => ({
      title: MANIFESTS.find(({ id }) => id === env)?.title ?? env,
      episodes: own.length,
      score: estimate(own),
      progress: mainScore(asProgress(own)),
      baselines: baselinesOf(own[0]?.pack ?? '', env),
    })),
  );
</script>

<table class="compact" aria-label={label}>
  <thead>
    <tr>
      <th>Environment</th>
      <th class="number">Score</th>
      <th class="range wide-only">0 to 100%, with the 95% interval</th>
      <th class="number">Progress</th>
      <th class="number wide-only">Nothing</th>
      <th class="number wide-only">Random</th>
      <th class="number wide-only">Trick</th>
      <th class="number">n</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as { title, episodes, score, progress, baselines } (title)}
      <tr>
        <th scope="row">{title}</th>
        <td class="number" title={describeInterval(score)}><strong>{percent(score.score)}</strong></td>
        <td class="wide-only"><RangeChart estimate={score} {baselines} /></td>
        <td class="number">{progress === null ? '' : percent(progress)}</td>
        {#each [baselines?.noop, baselines?.random, baselines?.trick] as baseline, column (column)}
          <td class="number hint wide-only">{baseline === undefined ? '' : percent(baseline)}</td>
        {/each}
        <td class="number">
          {score.scored}
          {#if episodes > score.scored}<span class="badge warn">
              {episodes - score.scored} not scored
            </span>{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  .range {
    width: 38%;
  }
  .badge {
    white-space: normal;
  }
</style>
