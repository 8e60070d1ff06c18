<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { describeStatus } from '../../report/describe.ts';
  import { judge } from '../judge.ts';

  /** `disproved` is true if replay has contradicted the result. */
  const { result, disproved = false }: { result: Result; disproved?: boolean } = $props();
  const { word, tone } = $derived(judge(result));
</script>

<div class="verdict notice {disproved ? 'warn' : tone} stack tight" role="status">
  <p><strong>{disproved ? 'Claimed: ' : ''}{word}.</strong> {result.reason ?? ''}</p>
  {#if result.status !== 'completed'}
    <p class="hint">Status <code>{result.status}</code>: {describeStatus(result)}</p>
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
