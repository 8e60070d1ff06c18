<script lang="ts">
  import { episodeKey } from '../../core/episode.ts';
  import { count, formatDuration } from '../../lib/words.ts';
  import HelperForm from '../episode/HelperForm.svelte';
  import Loading from '../parts/Loading.svelte';
  import { href } from '../routes.ts';
  import type { ActiveExperiment } from './active-experiments.svelte.ts';

  /** What a queue is doing right now. `done` and `planned` count the episodes of all its runs. */
  const { queue, done, planned }: { queue: ActiveExperiment; done: number; planned: number } = $props();

  const now = $derived(queue.current?.state);
  const name = $derived(now?.run.config.name ?? now?.run.config.model.spec);
  const [live] = $derived(now?.live.values() ?? []);
  const outlook = $derived(now && queue.budget?.outlook?.());
</script>

<div class="row spread">
  <p><strong>{done} of {planned} episodes</strong></p>
  <button onclick={() => queue.stop()}>Stop</button>
</div>
<progress aria-label="Episodes done" value={done} max={planned}></progress>
{#if !now}
  <Loading text="Checking every model" />
{:else if now.loading}
  <Loading {...now.loading} text="{name}: {now.loading.text}" />
{:else}
  <p>
    {name} is playing
    {#if live}
      {const { result } = $derived(live.episode)}
      {#key episodeKey(result)}<a href={href.episode(now.run.id, result)}>{result.task}</a>{/key}, step
      {(result.stepCount ?? 0) + 1}
    {/if}
  </p>
{/if}
{#if outlook}
  {const { tasks, msNeeded, msLeft } = $derived(outlook)}
  <p class="hint">
    At the speed so far, this model needs about {formatDuration(msNeeded)} for {count(tasks, 'more task')}.
    {#if msNeeded > msLeft}
      It has {msLeft > 0 ? formatDuration(msLeft) : 'no time'} left of its budget. <em>Run more</em> goes on from
      where it stops.
    {/if}
  </p>
{:else if now?.msLeft !== undefined}
  <p class="hint">At the speed so far, this run needs about {formatDuration(now.msLeft)} more.</p>
{/if}
{#if now?.helperTurn}<HelperForm turn={now.helperTurn} />{/if}
