<script lang="ts">
  import { compareResults } from '../../core/episode.ts';
  import { groupBy } from '../../core/group-by.ts';
  import { taskKey, type Played } from '../../report/compare.ts';
  import type { Entrant } from '../../report/entrants.ts';
  import { changedAmong, taskVersionOf } from '../../report/versions.ts';
  import ResultBadge from '../parts/ResultBadge.svelte';
  import Wide from '../parts/Wide.svelte';
  import { href } from '../routes.ts';
  import Parting from './Parting.svelte';

  /** A table with a row for each task, and a column for each run. */
  const { sides }: { sides: Entrant[] } = $props();

  const PAGE = 20;

  let onlyDiffering = $state(false);
  let room = $state(PAGE);
  let opened = $state<string>();

  const episodes = $derived(
    sides
      .flatMap(({ played }, side) => played.map((episode) => ({ ...episode, side })))
      .sort((a, b) => compareResults(a.result, b.result)),
  );
  const changed = $derived(changedAmong(episodes));
  /** Each version of a task that has changed gets a row of its own. */
  function rowOf({ run, result }: Played): string {
    const task = taskKey(run, result);
    return `${task} ${result.trial} ${changed.has(task) ? taskVersionOf({ run, result }) : ''}`;
  }
  const all = $derived(
    [...groupBy(episodes, rowOf)].map(([key, members]) => ({
      key,
      result: (members[0] as Played).result,
      members,
      hasChanged: members.some(({ run, result }) => changed.has(taskKey(run, result))),
      differs: new Set(members.flatMap(({ result }) => result.score ?? [])).size > 1,
    })),
  );
  // A fork shares one task with its run, and the run's other tasks say nothing about it.
  const rows = $derived(
    sides.some(({ run }) => run.config.fork) ? all.filter(({ members }) => members.length > 1) : all,
  );
  const differing = $derived(rows.filter(({ differs }) => differs));
  const listed = $derived(onlyDiffering ? differing : rows);
</script>

{#if rows.length > 0}
  <section class="card stack tight" aria-label="Task by task">
    <div class="row spread">
      <h2>Task by task</h2>
      <label class="choice">
        <input type="checkbox" bind:checked={onlyDiffering} />Only the {differing.length} where scores differ
      </label>
    </div>
    <Wide label="Table of tasks">
      <table class="compact">
        <thead>
          <tr>
            <th>Task</th>
            {#each sides as { name } (name)}<th><div class="entrant">{name}</div></th>{/each}
            <th><span class="unseen">Transcripts</span></th>
          </tr>
        </thead>
        <tbody>
          {#each listed.slice(0, room) as { key, result, members, hasChanged } (key)}
            {const isOpen = $derived(opened === key || rows.length === 1)}
            <tr>
              <th scope="row" title={result.title}>
                <span class="hint wide-only">{result.pack}</span>
                {result.task}{result.trial > 0 ? `, trial ${result.trial + 1}` : ''}
                {#if hasChanged}<span class="badge warn">
                    task hash {result.taskHash?.slice(0, 6) ?? 'unknown'}
                  </span>{/if}
              </th>
              {#each sides as { name }, column (name)}
                {const own = $derived(members.find(({ side }) => side === column))}
                <td>
                  {#if own}
                    <a href={href.episode(own.run.id, own.result)} title={own.result.reason}>
                      <ResultBadge result={own.result} />
                    </a>
                  {/if}
                </td>
              {/each}
              <td class="number">
                {#if members.length > 1 && rows.length > 1}
                  <button
                    class="tab"
                    aria-pressed={isOpen}
                    onclick={() => (opened = isOpen ? undefined : key)}
                  >
                    Side by side
                  </button>
                {/if}
              </td>
            </tr>
            {#if isOpen && members.length > 1}
              <tr>
                <td colspan={sides.length + 2}>
                  <div class="parting">
                    <Parting
                      members={members.map((member) => ({ ...member, name: sides[member.side]?.name ?? '' }))}
                    />
                  </div>
                </td>
              </tr>
            {/if}
          {/each}
        </tbody>
      </table>
    </Wide>
    {#if listed.length > room}
      <div><button onclick={() => (room += 5 * PAGE)}>Show more ({listed.length - room} left)</button></div>
    {/if}
  </section>
{/if}

<style>
  a {
    display: inline-block;
    padding-block: 0.1rem;
  }
  button {
    white-space: nowrap;
  }
  /* The transcripts stay within the part of the table that is in view. */
  .parting {
    position: sticky;
    left: 0.5rem;
    width: calc(100cqw - 1rem);
  }
</style>
