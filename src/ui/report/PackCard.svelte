<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count, formatDuration } from '../../lib/words.ts';
  import type { Fault } from '../../core/world.ts';
  import {
    describeBaselines,
    describeInterval,
    describeRepeats,
    describeUsage,
    FAULT_MEANINGS,
    measuresOf,
    percent,
    ratesOf,
  } from '../../report/describe.ts';
  import type { PackReport } from '../../report/report.ts';
  import { costOf } from '../../run/spending.ts';
  import type { RunConfig } from '../../store/run.ts';
  import PaperContext from './PaperContext.svelte';
  import RangeChart from './RangeChart.svelte';
  import StatusBar from './StatusBar.svelte';

  interface Props {
    report: PackReport;
    /** The settings that the user changed. */
    changes: string[];
    price?: RunConfig['price'];
    /** Replaces the list of the pack's parts. */
    children?: Snippet;
  }

  const { report, changes, price, children }: Props = $props();

  const rates = $derived(report.rates.filter((name) => name in report.metrics));
  const unscored = $derived(report.episodes - report.scored);
  const { input, output } = $derived(report.usage);
  const cost = $derived(
    price && input !== undefined && output !== undefined && costOf({ input, output }, price),
  );
  const spending = $derived([
    ...describeUsage(report),
    ...(report.ms >= 1000 ? [`${formatDuration(report.ms)} of replies`] : []),
    ...(cost ? [`cost ${cost.toPrecision(2)}`] : []),
  ]);
</script>

<section class="pack card" aria-label={report.pack}>
  <div class="stack tight">
    <div class="row tight">
      <h2>{report.pack}</h2>
      {#each report.protocols as protocol (protocol)}<span class="badge">{protocol} protocol</span>{/each}
      {#each changes as change (change)}<span class="badge warn">{change}</span>{/each}
    </div>
    <p>
      <strong class="score figure">{percent(report.score)}</strong>
      {report.metric}
      <span class="hint">{describeInterval(report)}</span>
    </p>
    {#each ratesOf(report) as [name, rate] (name)}
      <p>
        <strong>{percent(rate.score)}</strong>
        {name} <span class="hint">{describeInterval(rate)}</span>
      </p>
    {/each}
    <RangeChart estimate={report} baselines={report.baselines} />
    {#if report.baselines}<p class="hint">For comparison, {describeBaselines(report.baselines)}.</p>{/if}
    {#if unscored > 0}<p class="notice warn">
        {count(unscored, 'episode')} not scored, and left out of the score.
      </p>{/if}
    {#if report.repeats.length > 0}
      <p title="pass@k: at least one of k trials passes. pass^k: all k pass.">
        {report.repeats.map(describeRepeats).join(' · ')}
      </p>
    {/if}
    {#if report.withoutFlagged}
      {const clean = $derived(report.withoutFlagged)}
      <p>
        <strong>{percent(clean.score)}</strong> without {count(clean.flagged, 'episode')} on flagged tasks
        <span class="hint">{describeInterval(clean)}</span>
      </p>
    {/if}
    <p class="row">
      {#each Object.entries(children ? {} : report.parts) as [name, score] (name)}
        <span><span class="hint">{name}</span> {percent(score)}</span>
      {/each}
      {#each measuresOf(report).filter(([name]) => !rates.includes(name)) as [name, value] (name)}
        <span>
          <span class="hint">{name}</span>
          {name === 'progress' ? percent(value) : value.toFixed(2)}
        </span>
      {/each}
    </p>
  </div>

  <div class="stack tight">
    {#if rates.length > 0}
      <h3>Share of episodes</h3>
      <dl>
        {#each rates as name (name)}
          {const rate = $derived(report.metrics[name] ?? 0)}
          <div class={['notice', { bad: rate > 0 }]}>
            <dt class="hint">{name}</dt>
            <dd><strong>{percent(rate)}</strong></dd>
          </div>
        {/each}
      </dl>
    {/if}
    <h3>How episodes ended</h3>
    <StatusBar statuses={report.statuses} />
    {#each Object.entries(report.faults) as [fault, number] (fault)}
      <p>{count(number, 'reply was', 'replies were')} {FAULT_MEANINGS[fault as Fault]}.</p>
    {/each}
    {#if spending.length > 0}<p class="hint">{spending.join(' · ')}</p>{/if}
  </div>

  {#if children}<div class="whole">{@render children()}</div>{/if}
  {#if report.differences.length > 0}
    <div class="whole stack tight">
      <p class="differences hint">{report.differences.join(' ')}</p>
      <PaperContext pack={report.pack} estimate={report} />
    </div>
  {/if}
</section>

<style>
  .pack {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.8rem 2rem;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8.2rem, 1fr));
    gap: 0.35rem;
    margin: 0 0 0.4rem;
  }
  dl > div {
    padding: 0.3rem 0.5rem;
  }
  dd {
    margin: 0;
  }
  .whole {
    min-width: 0;
    grid-column: 1 / -1;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
  @media (max-width: 40rem) {
    .pack {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
