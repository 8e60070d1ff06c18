<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { episodeKey } from '../../core/episode.ts';
  import { sharedSteps, type Played } from '../../report/compare.ts';
  import { readEpisode } from '../../store/runs.ts';
  import Transcript from '../episode/Transcript.svelte';
  import Verdict from '../episode/Verdict.svelte';
  import Problem from '../parts/Problem.svelte';

  /** Shows two episodes of one task side by side, from the first step at which they differ. */
  const { members }: { members: (Played & { name: string })[] } = $props();

  let chosen = $state([0, 1]);
  let whole = $state(false);

  const pair = $derived(chosen.flatMap((index) => members[index] ?? []));
  const loading = $derived(
    Promise.all(pair.map(({ run, result }) => readEpisode(run.id, episodeKey(result)))),
  );
</script>

{#await loading then [first, second]}
  {#if first && second}
    {const shared = $derived(sharedSteps(first.log, second.log))}
    {const alike = $derived(shared === Math.max(first.log.steps.length, second.log.steps.length))}
    <div class="stack tight">
      <div class="row">
        <strong>
          {#if first.log.messages ?? second.log.messages}A log without steps cannot be compared step by step.{:else if alike}They
            took the same actions.{:else if shared === 0}They part at the first step.{:else}
            They agree for {count(shared, 'step')}, and part at step {shared + 1}.
          {/if}
        </strong>
        {#if shared > 0 && !alike}
          <span class="hint">{first.result.title}</span>
          <button class="tab" aria-pressed={whole} onclick={() => (whole = !whole)}>
            Show from the start
          </button>
        {/if}
      </div>
      <div class="pair">
        {#each [first, second] as { log, result }, side (side)}
          <div class="card flush side">
            <div class="top stack tight">
              {#if members.length > 2}
                <select aria-label="Transcript {side + 1}" bind:value={chosen[side]}>
                  {#each members as { name }, index (name)}<option value={index}>{name}</option>{/each}
                </select>
              {:else}
                <h3>{pair[side]?.name}</h3>
              {/if}
              <Verdict {result} />
            </div>
            <Transcript
              {log}
              from={whole || alike ? 0 : shared}
              follows={false}
              label="Steps of {pair[side]?.name}"
            />
          </div>
        {/each}
      </div>
    </div>
  {/if}
{:catch error}
  <Problem {error} />
{/await}

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
    gap: 0.8rem;
    margin-bottom: 0.5rem;
  }
  .side {
    display: flex;
    flex-direction: column;
    max-height: 36rem;
  }
  .top {
    padding: 0.7rem 1rem 0;
  }
</style>
