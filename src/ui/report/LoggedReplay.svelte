<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Result } from '../../core/episode.ts';
  import type { PackSource } from '../../core/pack.ts';
  import { readPinned, readStored } from '../../packs/pinned.ts';
  import { awaitsReplay, describeReplays } from '../../report/replayed.ts';
  import { replayLogged } from '../../share/upstream/replay.ts';
  import { withSteps } from '../../share/upstream/steps.ts';
  import { readEpisodes, readRun, saveEpisode } from '../../store/runs.ts';
  import Problem from '../parts/Problem.svelte';

  /** Plays a run from upstream's logs through our worlds. It starts by itself, with the official files that are at hand. */
  const { id, results, onchange }: { id: string; results: Result[]; onchange(): void } = $props();

  let stopper = $state.raw<AbortController>();
  let progress = $state.raw<{ done: number; of: number }>();
  let error = $state.raw<unknown>();
  onDestroy(() => stopper?.abort());

  const isDue = $derived(results.some(awaitsReplay));

  async function play(read: PackSource['read']): Promise<void> {
    const { signal } = (stopper = new AbortController());
    error = undefined;
    try {
      const stored = await readEpisodes(id);
      const stepped = await withSteps(stored);
      const replayed = await replayLogged(stepped, {
        read,
        signal,
        onProgress: (done, of) => (progress = { done, of }),
      });
      const changed = [
        ...stepped.filter(({ log }, at) => log.opening && !stored[at]?.log.opening),
        ...replayed,
      ];
      if (changed.length === 0 || !(await readRun(id))) return;
      for (const episode of changed) await saveEpisode(id, episode);
      onchange();
    } catch (thrown) {
      if (!signal.aborted) error = thrown;
    } finally {
      [stopper, progress] = [undefined, undefined];
    }
  }

  const download: PackSource['read'] = (file) =>
    readPinned(file).catch((thrown) => Promise.reject((error ??= thrown)));

  if (untrack(() => isDue && !results.some((result) => result.score !== null && !awaitsReplay(result))))
    void play(readStored);
</script>

<section class="card stack tight" aria-label="Replay">
  <div class="row spread">
    {#if stopper}
      <p role="status">
        Playing the logged calls again{progress ? `: ${progress.done} of ${progress.of}` : '…'}
      </p>
      <button onclick={() => stopper?.abort()}>Stop</button>
    {:else}
      <p role="status">{describeReplays(results)}</p>
      {#if isDue}<button onclick={() => play(download)}>Download the tasks and replay</button>{/if}
    {/if}
  </div>
  {#if progress}<progress aria-label="Replaying" value={progress.done} max={progress.of}></progress>{/if}
  <Problem {error} />
  {#if isDue}
    <p class="hint">
      A replay adds the world and the expected answer, without which many failures have no clear cause. It
      needs the official task, and a world that can host it here. No model is asked.
    </p>
  {/if}
</section>
