<script lang="ts">
  const { parts }: { parts: string[] } = $props();
</script>

<p>{parts.join(' ')}</p>
