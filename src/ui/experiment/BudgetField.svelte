<script lang="ts">
  const BUDGETS = [2, 5, 10, 20, 60];

  let { minutes = $bindable() }: { minutes: number } = $props();
</script>

<label class="field">
  <span>Time budget</span>
  <select bind:value={minutes}>
    {#each BUDGETS as value (value)}<option {value}>{value} minutes</option>{/each}
    <option value={Infinity}>No limit</option>
  </select>
</label>
