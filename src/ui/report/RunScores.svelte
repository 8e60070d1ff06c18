<script lang="ts">
  import { describeInterval, percent } from '../../report/describe.ts';
  import { countStatuses, reportingPacks } from '../../report/report.ts';
  import { describeCured } from '../../run/cure/test-run.ts';
  import ResultBadge from '../parts/ResultBadge.svelte';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { Sliced } from '../sliced.svelte.ts';
  import StatusBar from './StatusBar.svelte';

  /** A run's scores in the list of runs. A run that stands for a single episode shows that, and no score. */
  const { shown, isEpisode }: { shown: ShownRun; isEpisode: boolean } = $props();

  const reports = new Sliced(() => reportingPacks(shown.settled));
</script>

{#if isEpisode}
  {#each shown.results.slice(0, 1) as result (result)}
    <p><ResultBadge {result} /> <a href={href.episode(shown.id, result)}>{result.task}</a></p>
  {/each}
{:else if shown.run?.config.retry?.cure}
  <p>{describeCured(shown.results, shown.planned)}</p>
{:else}
  <div>
    {#each reports.value ?? [] as report (report.pack)}
      <p><strong>{percent(report.score)}</strong> {report.pack}</p>
      <p class="hint">{[report.metric, describeInterval(report), ...report.protocols].join(' · ')}</p>
    {/each}
  </div>
  <StatusBar statuses={countStatuses(shown.results)} />
{/if}
