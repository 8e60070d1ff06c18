<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { Manifest } from '../../core/environment.ts';
  import type { Episode } from '../../core/episode.ts';
  import { playDemo } from '../../run/demo.ts';
  import Problem from '../parts/Problem.svelte';
  import EpisodeView from './EpisodeView.svelte';

  /** The reference solver plays a task for real, and its steps are shown at a pace for reading. */
  const { manifest }: { manifest: Manifest } = $props();

  const STEP_MS = 2600;

  let episode = $state.raw<Episode>();
  let error = $state.raw<unknown>();
  let position = $state<number | undefined>(1);
  let ended = $state(false);
  let paused = $state(false);
  const over = $derived(ended && (position ?? Infinity) >= (episode?.log.steps.length ?? 0));

  $effect(() => {
    playDemo(manifest, { signal: getAbortSignal(), onRequest: (soFar) => void (episode = soFar) }).then(
      (played) => ([episode, ended] = [played, true]),
      (thrown: unknown) => (error = thrown),
    );
  });

  $effect(() => {
    if (!ended || paused || over) return;
    const next = (position ?? 0) + 1;
    const timer = setTimeout(() => (position = next), STEP_MS);
    return () => clearTimeout(timer);
  });

  function toggle(): void {
    if (over) [position, paused] = [1, false];
    else paused = !paused;
  }
</script>

<Problem {error} />
{#if episode}
  <EpisodeView {episode} live={ended ? undefined : {}} bind:position onseek={() => (paused = true)}>
    {#snippet heading()}
      <h2>Reference solver</h2>
      <span class="badge accent">a script, not a model</span>
    {/snippet}
    {#snippet controls()}
      <button class="quiet" onclick={toggle}>{over ? 'Play again' : paused ? 'Play' : 'Pause'}</button>
    {/snippet}
  </EpisodeView>
{:else if !error}
  <p class="card hint">Starting the {manifest.title.toLowerCase()} environment…</p>
{/if}
