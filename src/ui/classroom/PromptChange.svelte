<script lang="ts">
  import { diffLines } from 'diff';
  import type { Episode } from '../../core/episode.ts';
  import { requestAt } from '../../core/transcript.ts';

  const { before, after }: { before: Episode; after: Episode } = $props();

  const promptOf = ({ log }: Episode): string =>
    (requestAt(log, 0)?.messages ?? []).map(({ content }) => `${content}\n`).join('');
</script>

<details class="card">
  <summary>What changed in the prompt</summary>
  {#each diffLines(promptOf(before), promptOf(after)) as { value, added, removed }, index (index)}
    <div class={['notice', { good: added, bad: removed }]}>
      {#if added || removed}<strong>{added ? 'Added' : 'Removed'}</strong>{/if}
      <pre>{value.trim()}</pre>
    </div>
  {/each}
</details>

<style>
  div {
    margin-top: 0.4rem;
  }
</style>
