<script lang="ts">
  import { splitReasoning, type Reply } from '../../core/message.ts';
  import Bubble from './Bubble.svelte';

  const { reply }: { reply: Pick<Reply, 'text' | 'reasoning' | 'calls'> } = $props();

  const { reasoning, answer } = $derived(splitReasoning(reply));
  const calls = $derived((reply.calls ?? []).map((call) => `${call.name}(${call.arguments})`));
</script>

{#if reasoning}
  <details open={!answer && calls.length === 0}>
    <summary class="hint">Reasoning, which is never read as an action</summary>
    <Bubble label="Thinking" text={reasoning} />
  </details>
{/if}
<Bubble label="Agent" tone="agent" text={[answer, ...calls].filter(Boolean).join('\n')} />
