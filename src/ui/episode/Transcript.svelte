<script lang="ts">
  import type { HelperAnswer } from '../../common/helper.ts';
  import type { Log } from '../../core/episode.ts';
  import type { Reply } from '../../core/message.ts';
  import type { Observation } from '../../core/world.ts';
  import Bubble from './Bubble.svelte';
  import ReplyBubble from './ReplyBubble.svelte';
  import StepHeading from './StepHeading.svelte';

  interface Props {
    log: Log;
    /** Present while a reply is awaited, or if the episode ended on a request that got none. */
    unanswered?: Pick<Reply, 'text' | 'reasoning'>;
  }

  const { log, unanswered }: Props = $props();
</script>

{#snippet shown(label: string, { text, transient, images }: Observation, tone?: 'task')}
  <Bubble {label} {text} {images} {tone}>
    {#if transient}
      <details>
        <summary class="hint">More, for the next reply only</summary>
        <pre>{transient.trim()}</pre>
      </details>
    {/if}
  </Bubble>
{/snippet}

{#if log.opening?.say}{@render shown('Task', log.opening.say, 'task')}{/if}

{#each log.steps as { reply, action, turn }, index (index)}
  <div class="step stack tight">
    <StepHeading {log} {index} />
    <ReplyBubble {reply} />
    {#if action.unread}
      <p class="notice warn"><strong>No action was read.</strong> {action.unread.problem}</p>
    {/if}
    {#each turn.services ?? [] as { name, answer }, position (position)}
      <Bubble label={name} text={(answer as Partial<HelperAnswer> | null)?.text ?? JSON.stringify(answer)} />
    {/each}
    {#each turn.observations ?? [] as observation, position (position)}
      {@render shown('Result', observation)}
    {/each}
    {#if turn.say}{@render shown('World', turn.say)}{/if}
  </div>
{/each}

{#if unanswered && log.tail}
  <div class="stack tight">
    <StepHeading {log} index={log.steps.length} />
    {#if unanswered.text || unanswered.reasoning}<ReplyBubble reply={unanswered} />{/if}
  </div>
{/if}

{#each log.messages ?? [] as { role, content, tool_calls }, index (index)}
  {const parts = $derived([content, tool_calls].filter(Boolean))}
  {const text = $derived(
    parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('\n'),
  )}
  <Bubble label={role} {text} tone={role === 'assistant' ? 'agent' : 'world'} />
{/each}
