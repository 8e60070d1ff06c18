<script lang="ts">
  import { shorten } from '../../common/words.ts';
  import { compareResults, episodeKey, type Result } from '../../core/episode.ts';
  import ResultBadge from '../parts/ResultBadge.svelte';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';

  const { shown }: { shown: ShownRun } = $props();

  const PAGE = 100;
  const FILTERS: Record<string, (result: Result) => boolean> = {
    All: () => true,
    Passed: ({ score }) => score === 1,
    'Not passed': ({ score }) => score !== null && score < 1,
    'Not scored': ({ score }) => score === null,
    Flagged: ({ flag }) => flag !== undefined,
  };

  let filter = $state('All');
  let room = $state(PAGE);

  const sorted = $derived(shown.results.toSorted(compareResults));
  const lists = $derived(
    new Map(Object.entries(FILTERS).map(([name, keeps]) => [name, sorted.filter(keeps)])),
  );
  const listed = $derived(lists.get(filter) ?? []);
  const playing = $derived([...(shown.state?.live.values() ?? [])].map(({ episode }) => episode.result));
  const severalPacks = $derived((shown.run?.config.packs.length ?? 0) !== 1);
</script>

{#snippet line(result: Result, live: boolean)}
  <li>
    <div class="what">
      <a href={href.episode(shown.id, result)}>{severalPacks ? `${result.pack} ` : ''}{result.task}</a>
      {#if result.trial > 0}<span class="badge">trial {result.trial + 1}</span>{/if}
      {#if result.flag}<span class="badge warn" title={result.flag}>flagged</span>{/if}
      <p class="hint">{shorten(result.title ?? '', 140)}</p>
    </div>
    <div>
      {#if live}
        <span class="badge accent">playing step {(result.stepCount ?? 0) + 1}</span>
      {:else}
        <ResultBadge {result} />
        <span class="hint">{result.status}</span>
        {#if result.score !== 1}<p class="reason">{shorten(result.reason ?? '', 220)}</p>{/if}
      {/if}
    </div>
  </li>
{/snippet}

{#if sorted.length + playing.length > 0}
  <section class="stack tight" aria-label="Episodes">
    <div class="row tight">
      <h2>Episodes</h2>
      {#each lists as [name, results] (name)}
        {#if results.length > 0}
          <button class="tab" aria-pressed={name === filter} onclick={() => ([filter, room] = [name, PAGE])}>
            {name}
            {results.length}
          </button>
        {/if}
      {/each}
    </div>
    <ul class="card flush">
      {#each playing as result (episodeKey(result))}{@render line(result, true)}{/each}
      {#each listed.slice(0, room) as result (episodeKey(result))}{@render line(result, false)}{/each}
    </ul>
    {#if listed.length > room}
      <div><button onclick={() => (room += 5 * PAGE)}>Show more ({listed.length - room} left)</button></div>
    {/if}
  </section>
{/if}

<style>
  h2 {
    margin-right: 0.6rem;
  }
  li {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr));
    gap: 0.2rem 2rem;
    padding: 0.55rem 1rem;
    position: relative;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  li:hover {
    background: var(--page);
  }
  a {
    font-weight: 600;
  }
  /* The whole line is the link. */
  a::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  .reason {
    font-size: 0.85rem;
  }
</style>
