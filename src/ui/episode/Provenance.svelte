<script lang="ts">
  import { importedOf, type Result } from '../../core/episode.ts';
  import { describeDifference } from '../../report/replayed.ts';
  import { doubtAbout } from '../../report/verification.ts';
  import type { Run } from '../../store/run.ts';

  /** Says so if replay did not bear an episode out, or if its log is not the one that was recorded. */
  const { run, result }: { run: Run; result: Result } = $props();

  const doubt = $derived(doubtAbout(run, result));
  const { replay, repeatsLeftOut } = $derived(importedOf(result) ?? {});
  const difference = $derived(describeDifference(result));
</script>

{#if doubt && !importedOf(result)}
  <p class={['notice', doubt.verdict === 'changed' ? 'bad' : 'warn']}>
    <strong>
      {doubt.verdict === 'changed' ? 'This episode was changed.' : 'This episode is unverifiable.'}
    </strong>
    {doubt.why}
  </p>
{/if}
{#if result.abridged}
  <p class="notice">
    It came in a table's link, which holds little but the replies.
    {#if result.abridged === 'rebuilt'}
      The world and the requests were rebuilt by replay{run.config.agent
        ? ", without the design's own model calls"
        : ''}.
    {:else}
      The rest is rebuilt once replay has verified it.
    {/if}
  </p>
{/if}
{#if difference}<p class="notice warn"><strong>The replay differs from the log.</strong> {difference}</p>{/if}
{#if replay?.explains || repeatsLeftOut}
  <p class="hint">
    {#if replay?.explains}The transcript and the score are upstream's. The world and the reason are from
      Benchtop's replay.{/if}
    {#if repeatsLeftOut}Upstream's client left repeated steps out of its log.{/if}
  </p>
{/if}
