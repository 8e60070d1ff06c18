<script lang="ts">
  const BUDGETS = [2, 5, 10, 20, 60];

  let { minutes = $bindable() }: { minutes: number } = $props();
</script>

<label class="row">
  Time budget
  <select bind:value={minutes}>
    {#each BUDGETS as value (value)}<option {value}>{value} minutes</option>{/each}
  </select>
</label>

<style>
  label select {
    width: auto;
  }
</style>
