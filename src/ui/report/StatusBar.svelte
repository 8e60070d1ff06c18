<script lang="ts">
  import type { Status } from '../../core/status.ts';
  import { STATUS_MEANINGS } from '../../run/describe.ts';
  import type { PackReport } from '../../run/report.ts';

  /** How episodes ended: a bar of shares, and the counts in words. */
  const { statuses }: Pick<PackReport, 'statuses'> = $props();
  const entries = $derived(Object.entries(statuses) as [Status, number][]);
</script>

<div class="stack tight">
  <div class="bar" aria-hidden="true">
    {#each entries as [status, number] (status)}<span class={status} style:flex={number}></span>{/each}
  </div>
  <p class="legend hint">
    {#each entries as [status, number] (status)}
      <span title={STATUS_MEANINGS[status]}><i class={status}></i>{number} {status}</span>
    {/each}
  </p>
</div>

<style>
  .bar {
    display: flex;
    gap: 2px;
    height: 0.55rem;
    margin-top: 0.45rem;
    overflow: hidden;
    border-radius: 1rem;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.8rem;
  }
  i {
    display: inline-block;
    width: 0.6rem;
    height: 0.6rem;
    margin-right: 0.3rem;
    border-radius: 2px;
  }
  .bar span,
  i {
    background: var(--colour, var(--field-line));
  }
  .completed {
    --colour: #4f86b8;
  }
  .invalid-format {
    --colour: #e0a030;
  }
  .invalid-action {
    --colour: #cf5b48;
  }
  .task-limit {
    --colour: #9a72c4;
  }
  .context-limit {
    --colour: #d477a8;
  }
  .error {
    --colour: var(--text);
  }
</style>
