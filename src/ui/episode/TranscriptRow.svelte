<script lang="ts">
  import type { HelperAnswer } from '../../envs/kit/helper.ts';
  import type { Observation } from '../../core/world.ts';
  import Bubble from './Bubble.svelte';
  import { readableResult } from './readable.ts';
  import ReplyBubble from './ReplyBubble.svelte';
  import StepHeading from './StepHeading.svelte';
  import type { Row, TranscriptProps } from './transcript-rows.ts';

  const { row, log, unanswered, personAt, tools, actions, notes }: TranscriptProps & { row: Row } = $props();

  const { kind, index } = $derived(row);
  const step = $derived(log.steps[index]);
  const person = $derived(personAt?.(index));
  const message = $derived(log.messages?.[index]);
</script>

{#snippet shown(label: string, { text, transient, images }: Observation, tone?: 'task')}
  <Bubble {label} {text} readable={readableResult(text)} {images} {tone}>
    {#if transient}
      <details>
        <summary class="hint">What there was to choose from</summary>
        <pre>{transient.trim()}</pre>
      </details>
    {/if}
  </Bubble>
{/snippet}

{#if kind === 'task' && log.opening?.say}
  {@render shown('Task', log.opening.say, 'task')}
{:else if kind === 'step' && step}
  {const { reply, action, turn } = $derived(step)}
  <div class="step stack tight">
    <StepHeading {log} {index}>{@render actions?.(index)}</StepHeading>
    <ReplyBubble
      {reply}
      read={action.shortened ? action.text : undefined}
      made={action.calls}
      {tools}
      label={person}
      byHand={Boolean(person)}
    />
    {#if action.unread && !(person && reply.givesUp)}
      <p class="notice warn"><strong>No action was read.</strong> {action.unread.problem}</p>
    {/if}
    {#each turn.services ?? [] as { name, answer }, position (position)}
      <Bubble label={name} text={(answer as Partial<HelperAnswer> | null)?.text ?? JSON.stringify(answer)} />
    {/each}
    {#each turn.observations ?? [] as observation, position (position)}
      {@render shown(turn.isReplayed ? 'Result, from the replay (the log lacks it)' : 'Result', observation)}
    {/each}
    {#if turn.say}{@render shown('World', turn.say)}{/if}
    {#if person && reply.givesUp && log.steps[index + 1]?.reply.givesUp}
      <p class="hint">Nothing more was played, up to step {log.steps.length}.</p>
    {/if}
    {@render notes?.(index)}
  </div>
{:else if kind === 'unanswered'}
  <div class="stack tight">
    <StepHeading {log} {index} />
    {#if unanswered?.text || unanswered?.reasoning}<ReplyBubble reply={unanswered} />{/if}
  </div>
{:else if kind === 'message' && message}
  {const parts = $derived([message.content, message.tool_calls].filter(Boolean))}
  {const text = $derived(
    parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('\n'),
  )}
  <Bubble label={message.role} {text} tone={message.role === 'assistant' ? 'agent' : 'world'} />
{/if}
