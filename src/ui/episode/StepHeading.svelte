<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../lib/words.ts';
  import type { Log } from '../../core/episode.ts';
  import { describeUsage } from '../../report/describe.ts';
  import Problem from '../parts/Problem.svelte';

  /** The heading of a step. With the index after the last step, it is the heading of the request that has no reply. */
  const { log, index, children }: { log: Log; index: number; children?: Snippet } = $props();

  let open = $state(false);
  const step = $derived(log.steps[index]);
  const prompt = $derived(step?.prompt ?? log.tail);
  const designed = $derived(Boolean(step ? step.inner : log.pending));
  const usage = $derived(describeUsage({ usage: step?.reply.usage, ms: step?.ms }));
</script>

<div class="row spread tight">
  <div class="row">
    <h3>Step {index + 1}</h3>
    {#if prompt && prompt.conversation !== 'main'}<span class="badge">{prompt.conversation}</span>{/if}
    {#if prompt?.omitted && !designed}<span class="badge warn">
        {count(prompt.omitted.count, 'message')} left out
      </span>{/if}
    {#if step?.reply.cut}<span class="badge warn">cut at the token limit</span>{/if}
    {#if step?.reply.stopped}<span class="badge">stopped after its action</span>{/if}
    {#if step?.action.unparsed}<span class="badge warn">calls left unparsed by the server</span>{/if}
    {#if usage.length > 0 && (open || designed)}<span class="hint">{usage.join(' · ')}</span>{/if}
  </div>
  <div class="row tight">
    {@render children?.()}<button
      class="tab"
      hidden={designed}
      aria-pressed={open}
      onclick={() => (open = !open)}
    >
      What was sent
    </button>
  </div>
</div>
{#if open || designed}
  {#await import('./Asked.svelte') then { default: Asked }}<Asked
      {log}
      {index}
      {designed}
    />{:catch error}<Problem {error} />{/await}
{/if}
