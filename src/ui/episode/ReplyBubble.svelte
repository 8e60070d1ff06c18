<script lang="ts">
  import type { Reply } from '../../core/message.ts';
  import { splitReasoning } from '../../core/reasoning.ts';
  import type { Call, Tool } from '../../core/tool.ts';
  import Bubble from './Bubble.svelte';
  import { describeCall, wordsBeforeJson } from './readable.ts';

  interface Props {
    reply: Pick<Reply, 'text' | 'reasoning' | 'calls' | 'cut' | 'givesUp'>;
    /** The part of the answer that was read, if that is not all of it. */
    read?: string;
    label?: string;
    /** The calls that were read from it. */
    made?: Call[];
    tools?: Tool[];
    /** Whether a person made it. Its wording is then the protocol's, and only the calls are theirs. */
    byHand?: boolean;
  }

  const { reply, read, label = 'Agent', made = [], tools, byHand }: Props = $props();

  const { reasoning, answer } = $derived(splitReasoning(reply));
  const calls = $derived((reply.calls ?? []).map((call) => `${call.name}(${call.arguments})`));
  /** Empty if the part that was read is not simply the start of the answer. */
  const unread = $derived(read && answer.startsWith(read) ? answer.slice(read.length).trim() : '');
  const said = $derived(unread ? (read ?? '') : answer);
  const readable = $derived.by(() => {
    if (byHand && reply.givesUp) return 'Gave up';
    if (made.length === 0 || made.some(({ args }) => args === undefined)) return undefined;
    const isSpeech = made.some(({ args }) => Object.values(args ?? {}).includes(said));
    if (isSpeech) return undefined;
    const words = byHand ? '' : calls.length > 0 ? said : wordsBeforeJson(said, made);
    return words === undefined
      ? undefined
      : [words, ...made.map((call) => describeCall(call, tools))].filter(Boolean).join('\n');
  });
</script>

{#if reasoning}
  <details open={!answer && calls.length === 0}>
    <summary class="hint">Reasoning, which is never read as an action</summary>
    <Bubble label="Thinking" text={reasoning} />
  </details>
{/if}
<Bubble {label} tone="agent" {readable} text={[said, ...calls].filter(Boolean).join('\n')} />
{#if unread}
  <details>
    <summary class="hint">It wrote on after the end of its turn. That part was not read</summary>
    <Bubble label="Not read" text={unread} />
  </details>
{/if}
