<script lang="ts">
  import { episodeKey } from '../../core/episode.ts';
  import { InputError } from '../../core/errors.ts';
  import { groupBy } from '../../core/group-by.ts';
  import { describeInfo, describeInterval, describeUsage, percent } from '../../report/describe.ts';
  import { count, formatDuration } from '../../lib/words.ts';
  import { totalUsage } from '../../report/report.ts';
  import { nextRound } from '../../run/quick-check.ts';
  import { indexOf } from '../../report/standing.ts';
  import type { Run } from '../../store/run.ts';
  import { listRuns } from '../../store/runs.ts';
  import { agentNames } from '../../report/agent-name.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import BudgetField from '../quick/BudgetField.svelte';
  import Results from '../table/Results.svelte';
  import { ownerOf, quickChecks, startCheck } from '../quick/quick-check.svelte.ts';
  import Scorecard from '../report/Scorecard.svelte';
  import WhyItFailed from '../report/WhyItFailed.svelte';
  import { href } from '../routes.ts';
  import { partsOf, ShownRun } from '../shown-run.svelte.ts';

  const { id }: { id: string } = $props();

  let runs = $state.raw<{ run: Run; shown: ShownRun }[]>([]);
  let error = $state.raw<unknown>();

  const check = $derived(quickChecks.get(id));
  let secrets = $derived(check?.secrets ?? {});
  let minutes = $derived(check?.minutes ?? 10);
  const now = $derived(check?.active ? check.current?.state : undefined);
  const outlook = $derived(now && check?.outlook?.());

  const rounds = $derived(
    [...groupBy(runs, ({ run }) => run.check?.model ?? 0)].sort(([a], [b]) => a - b).map(([, own]) => own),
  );
  const firsts = $derived(rounds.flatMap(([first]) => first?.run ?? []));
  const played = $derived(rounds.map((own) => own.flatMap(({ shown }) => shown.played)));
  const models = $derived(
    played
      .map((own) => own.map(({ result }) => result))
      .map((results, place) => ({
        name: agentNames(firsts)[place] ?? '',
        shown: rounds[place]?.map(({ shown }) => shown) ?? [],
        played: played[place] ?? [],
        results,
        index: indexOf(results),
      })),
  );

  function show(more: Run[]): void {
    const fresh = more.filter((run) => runs.every((known) => known.run.id !== run.id));
    runs = [...runs, ...fresh.map((run) => ({ run, shown: new ShownRun(run.id) }))];
  }

  async function load(): Promise<void> {
    show((await listRuns()).filter((run) => run.check?.id === id).reverse());
    if (runs.length === 0)
      throw new InputError('This browser has no such check. Checks stay in the browser that made them.');
  }

  async function runMore(): Promise<void> {
    const stored = (await listRuns()).filter((run) => run.check?.id === id);
    if (await startCheck(await nextRound(stored), secrets, minutes).begun) await load();
  }

  function submit(event: Event): void {
    event.preventDefault();
    runMore().catch((thrown: unknown) => (error = thrown));
  }

  load().catch((thrown: unknown) => (error = thrown));
</script>

<svelte:head><title>Quick check · Benchtop</title></svelte:head>

<div class="row spread">
  <h1>Quick check</h1>
  <div class="row">
    {#if models.length > 1}<a class="button" href={href.compare(runs.map(({ run }) => run.id))}>
        Task by task
      </a>{/if}
    <a class="button" href={href.quick}>New check</a>
  </div>
</div>
<Problem error={error ?? check?.error} />

{#if models.length > 0}
  <Results
    spec={{ title: 'Quick check', quick: true }}
    groups={models.map(({ shown }) => partsOf(shown))}
    active={check?.active}
  />
  <section class="card stack">
    {#if check?.active}
      <div class="row spread">
        <p>
          {#each now?.live.values() ?? [] as { episode: { result } } (episodeKey(result))}
            {now?.run.config.model.spec} is playing
            <a href={href.episode(now?.run.id ?? '', result)}>{result.task}</a>, step {(result.stepCount ??
              0) + 1}
          {/each}
        </p>
        <button onclick={() => check.stop()}>Stop</button>
      </div>
      {#if now?.loading}
        <Loading {...now.loading} />
      {:else}
        <progress aria-label="Tasks done" value={now?.results.length ?? 0} max={now?.run.planned}></progress>
        {#if outlook}
          {const { tasks, msNeeded, msLeft } = $derived(outlook)}
          <p class="hint">
            At the speed so far, this model needs about {formatDuration(msNeeded)} for {count(
              tasks,
              'more task',
            )}.
            {#if msNeeded > msLeft}
              It has {msLeft > 0 ? formatDuration(msLeft) : 'no time'} left of its budget. <em>Run more</em> goes
              on from where it stops.
            {/if}
          </p>
        {/if}
      {/if}
    {:else}
      <form class="stack" onsubmit={submit}>
        {#if !check || check.error}
          <details open={Boolean(check?.error)}>
            <summary>Keys and model files, which are never stored with a check</summary>
            <div class="stack">
              {#each firsts as run (run.id)}
                <ModelPicker
                  choice={run.config.model}
                  bind:secrets={
                    () => secrets[ownerOf(run)] ?? {},
                    (given) => (secrets = { ...secrets, [ownerOf(run)]: given })
                  }
                  fixed
                />
              {/each}
            </div>
          </details>
        {/if}
        <div class="row"><button class="primary">Run more</button><BudgetField bind:minutes /></div>
      </form>
    {/if}
  </section>

  {#each models as { name, shown, played, results, index } (name)}
    <section class="card stack tight" aria-label={name}>
      <div class="row spread">
        <div>
          <h2>{name}</h2>
          <p class="hint">
            {[...describeInfo(shown[0]?.run?.info), ...describeUsage(totalUsage(results))].join(' · ')}
          </p>
        </div>
        {#if index}
          <p>
            <strong class="figure">{percent(index.score)}</strong>
            <span class="hint">{describeInterval(index)}; progress {percent(index.progress)}</span>
          </p>
        {/if}
      </div>
      {#if results.length > 0}<Scorecard {results} label="Scorecard of {name}" />{:else}<p class="hint">
          It has not played yet.
        </p>{/if}
      <p class="row hint">
        {#each shown as { id }, round (id)}
          <a href={href.run(id)}>
            {shown.length > 1 ? `Episodes of round ${round + 1}` : 'All its episodes'}
          </a>
        {/each}
        {#if played.some(({ result }) => result.score !== null) && played.length > results.length + 1}
          The scorecard has only the tasks that the other models played too.
        {/if}
      </p>
    </section>
    <WhyItFailed runs={shown} title={models.length > 1 ? `Why ${name} failed` : undefined} />
  {/each}
{/if}
