<script lang="ts">
  import type { Snippet } from 'svelte';
  import { href } from '../routes.ts';

  const { title, children }: { title: string; children?: Snippet } = $props();
</script>

<svelte:head><title>{title} · Benchtop</title></svelte:head>

<div>
  <h1>{title}</h1>
  <p class="hint">
    <a href={href.classroom()}>Classroom</a>{#if children}&nbsp;· {@render children()}{/if}
  </p>
</div>
