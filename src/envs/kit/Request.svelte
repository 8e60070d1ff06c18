<script lang="ts">
  /** Heads a view that lacks the task's words, when it is given them. */
  const { request }: { request?: string } = $props();
</script>

{#if request}<h3>Task: {request}</h3>{/if}
