<script lang="ts">
  import { playerName } from '../../report/agent-name.ts';
  import { authorOf, type Run } from '../../store/run.ts';

  /** Says who wrote a step's reply, if that was not the agent that the run names. */
  const { run, index }: { run: Run; index: number } = $props();

  const author = $derived(authorOf(run.config, index));
</script>

{#if author !== run.config.model.spec}
  <p class="hint">
    {#if author === 'person'}<span class="badge warn">This reply was written by hand</span>
    {:else if author === 'unknown'}This step is from the episode that was forked.
    {:else}{playerName(author)} played this step.{/if}
  </p>
{/if}
