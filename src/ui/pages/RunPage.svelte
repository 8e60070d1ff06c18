<script lang="ts">
  import { describeSettings } from '../../core/settings.ts';
  import { describeInfo } from '../../run/describe.ts';
  import { reportPacks } from '../../run/report.ts';
  import { agentName } from '../agent-name.ts';
  import Problem from '../parts/Problem.svelte';
  import EpisodeList from '../report/EpisodeList.svelte';
  import PackCard from '../report/PackCard.svelte';
  import RunControl from '../report/RunControl.svelte';
  import ExportMenu from '../share/ExportMenu.svelte';
  import { ShownRun } from '../shown-run.svelte.ts';
  import { formatTime } from '../times.ts';

  const { id }: { id: string } = $props();

  const shown = $derived(new ShownRun(id));
  const run = $derived(shown.run);
  const reports = $derived(reportPacks(shown.results));
</script>

<svelte:head><title>{run ? agentName(run.config) : 'Run'} · Benchtop</title></svelte:head>

<Problem error={shown.error} />
{#if run}
  {const { config, info } = $derived(run)}
  <div class="row spread">
    <div>
      <h1>{agentName(config)}</h1>
      <p class="hint">
        {[formatTime(run.created), `seed ${config.seed}`, config.model.baseUrl, ...describeInfo(info)]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {#each info?.notes ?? [] as note (note)}<p class="hint">{note}</p>{/each}
    </div>
    <ExportMenu {run} />
  </div>

  <RunControl {shown} />
  {#each reports as report (report.pack)}
    <PackCard {report} changes={describeSettings(config.settings)} price={config.price} />
  {/each}
  <EpisodeList {shown} />
{/if}
