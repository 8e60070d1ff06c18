<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { Manifest } from '../../core/manifest.ts';
  import type { Episode } from '../../core/episode.ts';
  import type { Diagnosis } from '../../envs/kit/diagnosis.ts';
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import type { Run } from '../../store/run.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { loadRecording, type Recording } from '../recordings.ts';
  import { goUnlessLeft } from '../routes.ts';
  import EpisodeView from './EpisodeView.svelte';

  /** Shows a recording, at a pace for reading. Without a recording, it lets the reference solver play the task live. */
  const { manifest, recording }: { manifest: Manifest; recording?: Recording } = $props();

  let run = $state.raw<Run>();
  let episode = $state.raw<Episode>();
  let diagnosis = $state.raw<Diagnosis>();
  let error = $state.raw<unknown>();
  let ended = $state(false);
  let position = $state<number | undefined>(1);
  let isTakingOver = $state(false);

  async function load(signal: AbortSignal): Promise<void> {
    if (recording) {
      ({ run, episode, diagnosis } = await loadRecording(recording));
    } else {
      const { playDemo } = await import('../../run/demo.ts');
      episode = await playDemo(manifest, { signal, onRequest: (soFar) => void (episode = soFar) });
    }
    ended = true;
  }

  /** Without `kept`, the person gets the step at which a failure went wrong. */
  async function takeOver(shown: Episode, kept?: number): Promise<void> {
    isTakingOver = true;
    const go = goUnlessLeft();
    try {
      const ways = await import('../take-over.ts');
      const parent = run ?? ways.solverRun(manifest);
      if (kept === undefined) await ways.doBetter(parent, shown, diagnosis?.step ?? 1, go);
      else await ways.takeOver(parent, shown, kept, go);
    } catch (thrown) {
      error = thrown;
    }
    isTakingOver = false;
  }

  $effect(() => void load(getAbortSignal()).catch((thrown: unknown) => (error = thrown)));
</script>

<Problem {error} />
{#if episode}
  {const shown = $derived(episode)}
  {const last = $derived(shown.log.steps.length - (ended ? 1 : 0))}
  <div class={['about notice', { warn: diagnosis }]}>
    {#if diagnosis}
      <p><strong>Why it fails: {CAUSE_TITLES[diagnosis.cause].toLowerCase()}.</strong> {diagnosis.text}</p>
      <button class="primary" disabled={isTakingOver} onclick={() => takeOver(shown)}>
        {isTakingOver ? 'Opening the task…' : 'Take over and do better'}
      </button>
    {:else}
      <p>{manifest.summary}</p>
      <button disabled={isTakingOver} onclick={() => takeOver(shown, Math.min(position ?? last, last))}>
        {isTakingOver ? 'Opening the task…' : 'Take over'}
      </button>
    {/if}
  </div>
  <EpisodeView
    {episode}
    live={ended ? undefined : {}}
    bind:position
    autoplay
    marks={diagnosis && [{ step: diagnosis.step, label: 'Where it went wrong' }]}
  >
    {#snippet heading()}
      <h2>{recording?.model ?? 'Reference solver'}</h2>
      <span class="badge accent">{recording ? 'a real model, recorded' : 'a script, not a model'}</span>
    {/snippet}
    {#snippet actions(index)}
      <button class="tab" disabled={isTakingOver} onclick={() => takeOver(shown, index)}>
        Take over here
      </button>
    {/snippet}
    {#snippet notes(index)}
      {#if diagnosis?.step === index + 1}<p class="notice warn"><strong>It went wrong here.</strong></p>{/if}
    {/snippet}
  </EpisodeView>
{:else if !error}
  <div class="card"><Loading text="Loading the {manifest.title.toLowerCase()} demo" /></div>
{/if}

<style>
  .about {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.4rem 1rem;
    padding-block: 0.4rem;
  }
  .about button {
    flex: none;
  }
  @media (max-width: 40rem) {
    .about {
      flex-direction: column;
      align-items: stretch;
      font-size: 0.875rem;
    }
  }
</style>
