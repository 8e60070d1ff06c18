<script lang="ts">
  import type { Mark } from '../../report/mark.ts';

  const { marks }: { marks: Mark[] } = $props();
</script>

{#each marks as { text, tone, meaning }, index (index)}
  <span class={['badge', tone]} title={meaning}>{text}</span>
{/each}

<style>
  .badge {
    white-space: normal;
  }
  .badge + .badge {
    margin-left: 0.2rem;
  }
</style>
