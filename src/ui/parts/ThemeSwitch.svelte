<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { recall, remember } from '../preferences.ts';

  const prefersDark = new MediaQuery('prefers-color-scheme: dark');
  let chosen = $state(recall('theme'));
  const dark = $derived(chosen ? chosen === 'dark' : prefersDark.current);
  const label = $derived(`Switch to the ${dark ? 'light' : 'dark'} theme`);

  $effect(() => {
    if (chosen) document.documentElement.dataset.theme = String(chosen);
  });

  function flip(): void {
    chosen = dark ? 'light' : 'dark';
    remember('theme', chosen);
  }
</script>

<button class="quiet" aria-label={label} title={label} onclick={flip}>
  <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
    <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
    <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
  </svg>
</button>
