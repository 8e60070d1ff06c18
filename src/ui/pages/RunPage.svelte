<script lang="ts">
  import { describeSettings } from '../../core/settings.ts';
  import { chanceNote } from '../../report/cures.ts';
  import { describeInfo } from '../../report/describe.ts';
  import { isMixed } from '../../packs/catalogue.ts';
  import { exhibitsOf, notesToldBy } from '../../packs/gallery.ts';
  import { describeVersions } from '../../report/versions.ts';
  import { reportingPacks } from '../../report/report.ts';
  import { describeNoise, nameOf } from '../../report/agent-name.ts';
  import { hasNoScore, isLoneEpisode, originOf } from '../../report/identity.ts';
  import { marksOf } from '../../report/marks.ts';
  import { describeCured } from '../../run/cure/test-run.ts';
  import { placeOf } from '../../store/run.ts';
  import FailuresAgain from '../experiment/FailuresAgain.svelte';
  import AboutExhibits from '../gallery/AboutExhibits.svelte';
  import LiteFallback from '../linux/LiteFallback.svelte';
  import Loading from '../parts/Loading.svelte';
  import Marks from '../parts/Marks.svelte';
  import Problem from '../parts/Problem.svelte';
  import AgentCode from '../report/AgentCode.svelte';
  import EpisodeList from '../report/EpisodeList.svelte';
  import Headline from '../report/Headline.svelte';
  import LevelChart from '../report/LevelChart.svelte';
  import PackCard from '../report/PackCard.svelte';
  import Regrade from '../report/Regrade.svelte';
  import Rename from '../report/Rename.svelte';
  import RunControl from '../report/RunControl.svelte';
  import Scorecard from '../report/Scorecard.svelte';
  import WhyItFailed from '../report/WhyItFailed.svelte';
  import { href } from '../routes.ts';
  import { whileChecked } from '../verify/checking.ts';
  import ExportMenu from '../share/ExportMenu.svelte';
  import { ShownRun } from '../shown-run.svelte.ts';
  import { Sliced } from '../sliced.svelte.ts';
  import { formatTime } from '../times.ts';
  import Verify from '../verify/Verify.svelte';

  const { id }: { id: string } = $props();

  const shown = $derived(new ShownRun(id));
  const run = $derived(shown.run);
  const scores = new Sliced(() => run && reportingPacks(hasNoScore(run) ? [] : shown.settled));
  let regrading = $state(false);
</script>

<svelte:head><title>{run ? nameOf(run) : 'Run'} · Benchtop</title></svelte:head>

<Problem error={shown.error ?? scores.error} />
{#if run}
  {const { config, info } = $derived(run)}
  {const toldBelow = $derived(exhibitsOf([run]).flatMap(notesToldBy))}
  {const place = $derived(placeOf(run))}
  <div class="row spread">
    <div>
      <h1>{nameOf(run)}</h1>
      <Marks marks={whileChecked(marksOf(run), [run])} />
      <p class="hint">
        {[
          formatTime(run.created),
          `seed ${config.seed}`,
          describeNoise(config.noise),
          config.model.baseUrl,
          ...describeInfo(info),
          (run.benchtop ?? run.versions) && `played by ${describeVersions([run])}`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {#if place}<p class="hint">Part of <a href={href.experiment(place.id)}>an experiment</a>.</p>{/if}
      {#if run.regradedFrom}<p class="hint">
          Regraded from <a href={href.run(run.regradedFrom)}>another run</a>.
        </p>{/if}
      {#each info?.notes?.filter((note) => !toldBelow.includes(note)) ?? [] as note (note)}<p class="hint">
          {note}
        </p>{/each}
    </div>
    <div class="row">
      <button
        disabled={shown.state?.active}
        hidden={Boolean(config.imported)}
        title="Play the stored replies through today's graders"
        onclick={() => (regrading = true)}
      >
        Regrade
      </button>
      <FailuresAgain all={[shown]} />
      <Rename {run} />
      <ExportMenu {run} />
    </div>
  </div>

  <AboutExhibits runs={[run]} />
  {#if regrading}<Regrade {run} onclose={() => (regrading = false)} />{/if}
  <RunControl {shown} />
  <LiteFallback runs={[shown]} />
  {#if originOf(run) && !config.imported}<Verify runs={[run]} />{/if}
  {#if config.imported && shown.results.length > 0}
    {#await import('../report/LoggedReplay.svelte') then { default: LoggedReplay }}
      <LoggedReplay {id} results={shown.results} onchange={() => shown.load()} />
    {/await}
  {/if}
  <AgentCode agent={config.agent} />
  {#if isLoneEpisode(run)}<p class="notice">This is a single episode, which counts in no score.</p>{/if}
{/if}
{#if !(run && scores.value) && !shown.error && !scores.error}<Loading text="Loading the run" />{/if}
{#if run && scores.value}
  {const { config } = $derived(run)}
  {const reports = $derived(scores.value)}
  {#if config.retry?.cure}
    <p class="notice">
      <strong>{describeCured(shown.results, shown.planned)}</strong>
      These are failures of <a href={href.run(config.retry.run)}>another run</a>, played again with one
      change, and they count in no score. {config.retry.cure.text}
      {chanceNote(config)}
    </p>
  {:else}
    <Headline {run} results={shown.settled} {reports} />
    <LevelChart results={shown.settled} />
  {/if}
  {#each reports as report (report.pack)}
    {#snippet scorecard()}<Scorecard
        results={shown.settled.filter(({ pack }) => pack === report.pack)}
      />{/snippet}
    <PackCard
      {report}
      changes={describeSettings(config.settings)}
      price={config.price}
      children={isMixed(report.pack) ? scorecard : undefined}
    />
  {/each}
  <WhyItFailed runs={[shown]} />
  <EpisodeList {shown} />
{/if}
