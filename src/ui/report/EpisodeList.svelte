<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { shorten } from '../../lib/words.ts';
  import { episodeKey, hasFailed, sortResults, type Result } from '../../core/episode.ts';

  import { describeDifference } from '../../report/replayed.ts';
  import { findText } from '../../report/search.ts';
  import Problem from '../parts/Problem.svelte';
  import ResultBadge from '../parts/ResultBadge.svelte';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { scanLogs } from '../../store/runs.ts';

  const { shown }: { shown: ShownRun } = $props();

  const PAGE = 50;
  const TYPING_MS = 250;
  const FILTERS: Record<string, (result: Result) => boolean> = {
    All: () => true,
    Passed: ({ score }) => score === 1,
    'Not passed': hasFailed,
    'Not scored': ({ score }) => score === null,
    Flagged: ({ flag }) => flag !== undefined,
    'Replay differs': (result) => describeDifference(result) !== undefined,
  };

  const FACETS = { env: 'Environment', level: 'Level', status: 'Status' };

  let filter = $state('All');
  let room = $state(PAGE);

  let facets = $state<Partial<Record<keyof typeof FACETS, string>>>({});
  let query = $state('');
  /** The episodes that contain the search text, each with the step where it was found. */
  let hits = $state.raw<Map<Result, number | undefined>>();
  let searching = $state(false);
  let error = $state.raw<unknown>();

  const all = $derived(sortResults(shown.settled));
  const choices = $derived(
    (Object.keys(FACETS) as (keyof typeof FACETS)[])
      .map((facet) => ({
        facet,
        values: [...new Set(all.flatMap((result) => result[facet] ?? []))].map(String).sort(),
      }))
      .filter(({ values }) => values.length > 1),
  );
  const sorted = $derived(
    all.filter(
      (result) =>
        (hits?.has(result) ?? true) &&
        choices.every(({ facet }) => !facets[facet] || facets[facet] === String(result[facet])),
    ),
  );
  const lists = $derived(
    new Map(Object.entries(FILTERS).map(([name, keeps]) => [name, sorted.filter(keeps)])),
  );
  const listed = $derived(lists.get(filter) ?? []);
  const playing = $derived([...(shown.state?.live.values() ?? [])].map(({ episode }) => episode.result));
  const severalPacks = $derived((shown.run?.config.packs.length ?? 0) !== 1);

  async function search(results: Result[], text: string, signal: AbortSignal): Promise<void> {
    const isNamed = ({ task, title, reason }: Result): boolean =>
      [task, title, reason].join('\n').toLowerCase().includes(text.toLowerCase());
    const found: [Result, number | undefined][] = results
      .filter(isNamed)
      .map((result) => [result, undefined]);
    [hits, searching] = [new Map(found), true];
    const others = results.filter((result) => !isNamed(result));
    for await (const [result, step] of scanLogs(shown.id, others, ({ log }) => findText(log, text), signal)) {
      if (step !== undefined) found.push([result, step || undefined]);
    }
    if (!signal.aborted) [hits, searching] = [new Map(found), false];
  }

  $effect(() => {
    const [results, text, signal] = [all, query.trim(), getAbortSignal()];
    if (!text) return void ([hits, searching] = [undefined, false]);
    const timer = setTimeout(
      () => search(results, text, signal).catch((thrown: unknown) => (error = thrown)),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  });
</script>

{#snippet line(result: Result, live: boolean)}
  <li>
    <div class="what">
      <a href={href.episode(shown.id, result, hits?.get(result))}>
        {severalPacks ? `${result.pack} ` : ''}{result.task}
      </a>
      {#if result.trial > 0}<span class="badge">trial {result.trial + 1}</span>{/if}
      {#if result.flag}<span class="badge warn" title={result.flag}>flagged</span>{/if}
      {#if describeDifference(result)}<span class="badge warn">replay differs</span>{/if}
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

{#if all.length + playing.length > 0}
  <section class="stack tight" aria-label="Episodes">
    <div class="row tight">
      <h2>Episodes</h2>
      {#each lists as [name, results] (name)}
        {#if results.length > 0 || name === filter}
          <button class="tab" aria-pressed={name === filter} onclick={() => ([filter, room] = [name, PAGE])}>
            {name}
            {results.length}
          </button>
        {/if}
      {/each}
    </div>
    {#if all.length > 1}
      <div class="row" role="search">
        <input
          type="search"
          aria-label="Search tasks and transcripts"
          placeholder="Search tasks and transcripts"
          bind:value={query}
        />
        {#each choices as { facet, values } (facet)}
          <select aria-label={FACETS[facet]} bind:value={facets[facet]}>
            <option value={undefined}>Any {FACETS[facet].toLowerCase()}</option>
            {#each values as value (value)}<option {value}>{value}</option>{/each}
          </select>
        {/each}
        <span class="hint" role="status">
          {searching ? 'Searching the transcripts…' : listed.length === 0 ? 'No episode matches.' : ''}
        </span>
      </div>
    {/if}
    <Problem {error} />
    <ul class="card flush" hidden={listed.length + playing.length === 0}>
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
  [role='search'] input {
    flex: 0 1 20rem;
  }
  [role='search'] select {
    width: auto;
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
