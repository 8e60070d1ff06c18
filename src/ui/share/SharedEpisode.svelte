<script lang="ts">
  import type { Episode } from '../../core/episode.ts';
  import { keepOnce } from '../../share/receive.ts';
  import { authorOf, type Run } from '../../store/run.ts';
  import Author from '../episode/Author.svelte';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import Problem from '../parts/Problem.svelte';
  import Who from '../parts/Who.svelte';
  import { go, href } from '../routes.ts';
  import { verifier } from '../verify/verifier.svelte.ts';

  /** `step` is the last step shown. */
  let { run, episode, step }: { run: Run; episode: Episode; step?: number } = $props();

  const { result } = $derived(episode);
  let error = $state.raw<unknown>();

  async function keep(): Promise<void> {
    await keepOnce({ run, episodes: [episode] });
    verifier.receive([run]);
    go(href.episode(run.id, result, step));
  }
</script>

<div class="row spread">
  <div>
    <h1>Task {result.task}</h1>
    <p class="hint">{result.pack} · a shared episode, shown as its sender recorded it</p>
  </div>
  <button class="primary" onclick={() => keep().catch((thrown: unknown) => (error = thrown))}>
    Keep it, to fork or try it
  </button>
</div>
<Problem {error} />
<EpisodeView
  {episode}
  personAt={(index) => (authorOf(run.config, index) === 'person' ? 'Player' : undefined)}
  bind:position={step}
>
  {#snippet heading()}<Who {run} {result} />{/snippet}
  {#snippet notes(index)}<Author {run} {index} />{/snippet}
</EpisodeView>
