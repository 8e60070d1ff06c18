<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { describeStatus } from '../../report/describe.ts';
  import { judge } from '../judge.ts';
  import { aboutPlayer } from './readable.ts';

  interface Props {
    result: Result;
    /** True if replay has contradicted the result. */
    disproved?: boolean;
    /** Whether a person played the last step. */
    byHand?: boolean;
  }

  const { result, disproved = false, byHand }: Props = $props();
  const worded = (text = ''): string => (byHand ? aboutPlayer(text) : text);
  const { word, tone } = $derived(judge(result));
</script>

<div class="verdict notice {disproved ? 'warn' : tone} stack tight" role="status">
  <p><strong>{disproved ? 'Claimed: ' : ''}{word}.</strong> {worded(result.reason)}</p>
  {#if result.status !== 'completed' && !(byHand && result.gaveUp)}
    <p class="hint">Status <code>{result.status}</code>: {worded(describeStatus(result))}</p>
  {/if}
  {#if result.flag}<p class="hint">This task is flagged as defective. {result.flag}</p>{/if}
  {#if result.divergedAt !== undefined}
    <p class="hint">
      When the episode was resumed, the world answered differently from step {Math.max(
        1,
        result.divergedAt + 1,
      )} on.
    </p>
  {/if}
</div>
