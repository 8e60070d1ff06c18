<script lang="ts">
  import type { Log } from '../../core/episode.ts';
  import { requestAt } from '../../core/transcript.ts';
  import Bubble from './Bubble.svelte';

  /** The request of one step, exactly as the back end was given it. */
  const { log, index }: { log: Log; index: number } = $props();

  const request = $derived(requestAt(log, index));
  const extras = $derived({
    tools: request?.tools,
    schema: request?.schema,
    sampling: log.steps[index]?.reply.parameters,
  });
</script>

<div class="sent stack tight">
  {#each request?.messages ?? [] as { role, content, images, calls = [] }, position (position)}
    {const text = $derived(
      [content, ...calls.map((call) => `${call.name}(${call.arguments})`)].filter(Boolean).join('\n'),
    )}
    <Bubble label={role} {text} {images} tone={role === 'assistant' ? 'agent' : 'world'} />
  {/each}
  {#each Object.entries(extras).filter(([, value]) => value) as [label, value] (label)}
    <Bubble {label} text={JSON.stringify(value, null, 1)} />
  {/each}
</div>

<style>
  .sent {
    padding: 0.6rem;
    border: 1px dashed var(--field-line);
    border-radius: var(--radius);
  }
</style>
