<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Holds a table that scrolls sideways where it is too wide, so that no word in it has to break. */
  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard can scroll only what it can focus) -->
<div class="scrolls" role="group" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  div {
    container-type: inline-size;
  }
  /* A name has no end to its length, so it breaks once it fills a whole line. */
  div :global(.entrant) {
    max-width: min(22rem, 52cqw);
    overflow-wrap: break-word;
  }
  div :global(.entrant p) {
    overflow-wrap: inherit;
  }
</style>
