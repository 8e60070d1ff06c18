<script lang="ts">
  import { InputError } from '../../core/errors.ts';
  import { byEntrant, entrantsOf } from '../../report/entrants.ts';
  import { runsOf, titleOf } from '../../run/experiment/runs.ts';
  import { placeOf } from '../../store/run.ts';
  import { activeExperiments } from '../experiment/active-experiments.svelte.ts';
  import Control from '../experiment/Control.svelte';
  import EntrantRuns from '../experiment/EntrantRuns.svelte';
  import FailuresAgain from '../experiment/FailuresAgain.svelte';
  import LiteFallback from '../linux/LiteFallback.svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import Scorecard from '../report/Scorecard.svelte';
  import WhyItFailed from '../report/WhyItFailed.svelte';
  import { href } from '../routes.ts';
  import { partsOf, ShownRun } from '../shown-run.svelte.ts';
  import Results from '../table/Results.svelte';

  const { id }: { id: string } = $props();

  let all = $state.raw<ShownRun[]>([]);
  let error = $state.raw<unknown>();

  const queue = $derived(activeExperiments.get(id));
  const first = $derived(all[0]?.run);
  const title = $derived(first ? titleOf(first) : 'Experiment');
  const quick = $derived(Boolean(first && placeOf(first)?.quick));
  const retried = $derived(first?.config.retry?.run);
  const own = $derived(all.filter(({ run }) => !run?.origin));
  const groups = $derived(byEntrant(partsOf(all)));
  const entrants = $derived(
    entrantsOf(groups.map((parts) => parts.map(({ run }) => ({ run, played: [] })))).map(
      ({ name, runs }) => ({
        name,
        rounds: all.filter((shown) => runs.some((run) => run.id === shown.id)),
      }),
    ),
  );

  function nameOf(shown: ShownRun): string {
    const { name = '', rounds = [] } = entrants.find(({ rounds }) => rounds.includes(shown)) ?? {};
    return rounds.length > 1 ? `${name}, round ${rounds.indexOf(shown) + 1}` : name;
  }

  async function load(): Promise<void> {
    const found = (await runsOf(id)).map((run) => new ShownRun(run.id));
    if (found.length === 0)
      throw new InputError(
        'This browser has no such check or experiment. They stay in the browser that made them.',
      );
    await Promise.all(found.map(({ loaded }) => loaded));
    all = found;
  }

  const show = (): Promise<void> => load().catch((thrown: unknown) => void (error = thrown));

  // A queue may add a round, or find that another tab has played the rest.
  $effect(() => {
    void show();
    void queue?.stored.then(show);
  });
</script>

<svelte:head><title>{title} · Benchtop</title></svelte:head>

<div class="row spread">
  <h1>{title}</h1>
  <div class="row">
    {#if entrants.length > 1 && !retried}
      <a class="button" href={href.compare(all.map((shown) => shown.id))}>Task by task</a>
    {/if}
    {#if !queue?.active}<FailuresAgain all={own} />{/if}
    <a class="button" href={quick ? href.quick : href.newExperiment}>New {quick ? 'check' : 'experiment'}</a>
  </div>
</div>
<Problem error={error ?? all.find((shown) => shown.error)?.error} />

{#if first}
  {#if retried}
    <p class="notice">
      Each run here plays only the tasks that its first attempt failed, such as <a href={href.run(retried)}>
        this run
      </a>. That shows which failures were chance. It is no score, and the first attempt stays as it was.
    </p>
  {/if}
  {#if own.length > 0}<Control {id} all={own} {quick} />{/if}
  <LiteFallback runs={own} />
  {#if !retried}<Results spec={{ title, quick }} {groups} active={queue?.active} />{/if}
  {#if quick && entrants.length === 1}
    {const results = $derived(all.flatMap(({ settled }) => settled))}
    {#if results.length > 0}<div class="card"><Scorecard {results} /></div>{/if}
  {/if}
  <EntrantRuns {all} {nameOf} />
  {#if quick}
    {#each entrants as { name, rounds } (name)}
      <WhyItFailed runs={rounds} title={entrants.length > 1 ? `Why ${name} failed` : undefined} />
    {/each}
  {/if}
{:else if !error}
  <Loading text="Loading the runs" />
{/if}
