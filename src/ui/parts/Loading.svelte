<script lang="ts">
  const { what = '' }: { what?: string } = $props();
</script>

<p class="hint" role="status">{`Loading ${what}`.trim()}…</p>
