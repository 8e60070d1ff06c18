<script lang="ts">
  import { nameOf, waysOf } from '../../report/agent-name.ts';
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import { failureOf, type Failure } from '../../report/causes.ts';
  import { marksOf } from '../../report/marks.ts';
  import { authorOf } from '../../store/run.ts';
  import Author from '../episode/Author.svelte';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import Why from '../episode/Why.svelte';
  import Marks from '../parts/Marks.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import type { Showing } from './load.ts';

  /** `step` is the last step shown. */
  let { run, episode, token, step }: Showing & { step?: number } = $props();

  const { result } = $derived(episode);
  let failure = $state.raw<Failure>();
  let error = $state.raw<unknown>();
  $effect(() => {
    failureOf(episode).then(
      (found) => (failure = found),
      (thrown: unknown) => (error = thrown),
    );
  });
  const blamed = $derived(['unknown', 'defective-task'].includes(failure?.cause ?? '') ? undefined : failure);
</script>

<header class="row spread tight">
  <div class="row tight">
    <h1>{nameOf(run)}</h1>
    <Marks marks={marksOf(run)} />
    {#each waysOf(run, result.noise) as way, index (index)}<span class="hint">{way}</span>{/each}
  </div>
  <a class="row tight" href="./{href.shared(token, step)}" target="_blank" rel="noopener">
    <img src="icon.svg" alt="" width="18" height="18" />Open in Benchtop
  </a>
</header>
<Problem {error} />
{#if failure}<Why {failure} blames={Boolean(blamed)} seek={(to) => (step = to)} />{/if}
<div class="stage">
  <EpisodeView
    {episode}
    personAt={(index) => (authorOf(run.config, index) === 'person' ? 'Player' : undefined)}
    marks={blamed ? [{ step: blamed.step, label: 'Where it went wrong' }] : []}
    bind:position={step}
  >
    {#snippet heading()}<h2 class="hint">{result.pack}, task {result.task}</h2>{/snippet}
    {#snippet notes(index)}
      <Author {run} {index} />
      {#if blamed?.step === index + 1}
        <p class="notice warn"><strong>It went wrong here.</strong> {CAUSE_TITLES[blamed.cause]}.</p>
      {/if}
    {/snippet}
  </EpisodeView>
</div>

<style>
  h1 {
    font-size: 1rem;
    overflow-wrap: anywhere;
  }
  a {
    min-height: 1.6rem;
    font-weight: 600;
  }
  /* A column of a blog is narrow, and its frame has a fixed height. So the two halves stay side by side, and fill it. */
  @media (min-width: 36.01rem) {
    .stage {
      flex: 1;
      min-height: 16rem;
    }
    .stage :global(.episode.card:not(.presenting)) {
      display: grid;
      height: 100%;
    }
    .stage :global(.episode.card > .world) {
      max-height: none;
      border-right: 1px solid var(--line);
      border-bottom: 0;
    }
    .stage :global(.episode.card [role='log']) {
      max-height: none;
    }
  }
</style>
