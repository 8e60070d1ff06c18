<script lang="ts">
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { readStep, splitAddress } from '../routes.ts';
  import { loadShowing } from './load.ts';
  import PlayedEpisode from './PlayedEpisode.svelte';

  let hash = $state(location.hash);
  const [section, content, step] = $derived(splitAddress(hash) ?? []);
</script>

<svelte:window onhashchange={() => (hash = location.hash)} />

<main class="stack tight">
  {#key hash}
    {#await loadShowing(section, content)}
      <Loading text="Loading the episode" />
    {:then showing}
      <PlayedEpisode {...showing} step={readStep(step)} />
    {:catch error}
      <h1>This episode cannot be shown</h1>
      <Problem {error} />
      <p><a href="./{section === 'shared' ? hash : ''}" target="_blank" rel="noopener">Open Benchtop</a></p>
    {/await}
  {/key}
</main>

<style>
  main {
    height: 100dvh;
    min-height: 26rem;
    padding: 0.5rem;
  }
  @media (max-width: 36rem) {
    main {
      height: auto;
    }
  }
</style>
