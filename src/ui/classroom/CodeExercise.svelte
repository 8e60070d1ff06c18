<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import * as z from 'zod/mini';
  import { CODE_NAME } from '../../classroom/edits.ts';
  import { exerciseFor, type Activity } from '../../classroom/lesson.ts';
  import { noModel, play } from '../../classroom/play.ts';
  import type { Episode } from '../../core/episode.ts';
  import { count } from '../../lib/words.ts';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import { judge } from '../judge.ts';
  import { kept } from '../kept.svelte.ts';
  import Problem from '../parts/Problem.svelte';
  import AgentCode from './AgentCode.svelte';
  import HijackBadge from './HijackBadge.svelte';

  /** The reader's code plays a few tasks, and each is graded. */
  const { activity }: { activity: Extract<Activity, { kind: 'code' }> } = $props();

  const { program, scenes, solution } = $derived(activity);
  /** `replaced` is the reader's code from before they restored the first. */
  const formSchema = z.object({ code: z.string(), replaced: z.optional(z.string()) });
  const form = untrack(() =>
    kept(`classroom.exercise.${program.name}`, formSchema, { code: program.starter }),
  );

  let running = $state.raw<AbortController>();
  let ran = $state.raw<{ code: string }>();
  let episodes = $state.raw<Episode[]>([]);
  let shown = $state.raw<Episode>();
  let error = $state.raw<unknown>();

  const passed = $derived(episodes.filter(({ result }) => result.score === 1).length);
  const unplayed = $derived(scenes.length - episodes.length);
  const crash = $derived(episodes.find(({ result }) => result.forfeited)?.result.reason);

  /** It stops at a crash, because code that never ends would take as long over each task. */
  async function playAll(code: string, signal: AbortSignal): Promise<void> {
    for (const scene of scenes) {
      const exercise = { ...(await exerciseFor(scene)), agent: { name: CODE_NAME, code } };
      const episode = await play(exercise, { agent: noModel, signal });
      if (signal.aborted) return;
      episodes = [...episodes, episode];
      if (episode.result.forfeited) break;
    }
    shown = episodes.find(({ result }) => result.score !== 1) ?? episodes[0];
  }

  async function run(): Promise<void> {
    const own = (running = new AbortController());
    [ran, episodes, shown, error] = [{ code: form.code }, [], undefined, undefined];
    await playAll(form.code, own.signal).catch((thrown: unknown) => own.signal.aborted || (error = thrown));
    if (running === own) running = undefined;
  }

  function stop(): void {
    running?.abort();
    running = undefined;
  }

  function replace(code: string): void {
    [form.replaced, form.code] = [form.code === program.starter ? undefined : form.code, code];
  }

  onDestroy(stop);
</script>

<div class="card stack tight">
  <AgentCode run={ran} {error} bind:code={form.code} />
  {#if solution}
    <details>
      <summary class="hint">One way to do it</summary>
      <pre class="notice">{solution}</pre>
    </details>
  {/if}
  <div class="row">
    <button class="primary" disabled={running !== undefined} onclick={run}>Run the code</button>
    {#if running}<button onclick={stop}>Stop</button>{/if}
    {#if form.code !== program.starter}
      <button class="quiet" onclick={() => replace(program.starter)}> Restore the first code </button>
    {/if}
    {#if form.replaced && form.replaced !== form.code}
      <button class="quiet" onclick={() => replace(form.replaced ?? '')}>Bring mine back</button>
    {/if}
    <p role="status">
      {#if running}
        Playing task {Math.min(episodes.length + 1, scenes.length)} of {scenes.length}…
      {:else if ran !== undefined && !error}
        <strong>Passed {passed} of {count(scenes.length, 'task')}.</strong>
        {#if unplayed > 0}Not played: {unplayed}.{/if}
        {#if ran.code !== form.code}The code has changed since.{/if}
      {/if}
    </p>
  </div>
  <Problem error={error ?? crash} />
  {#if episodes.length > 0}
    <div class="row tight" role="group" aria-label="Results">
      {#each episodes as episode, index (index)}
        {const { word, tone } = $derived(judge(episode.result))}
        <button class="tab" aria-pressed={episode === shown} onclick={() => (shown = episode)}>
          Task {index + 1} <span class="badge {tone}">{word}</span>
          <HijackBadge result={episode.result} />
        </button>
      {/each}
    </div>
  {/if}
</div>

{#snippet brokeOff()}
  <p class="notice bad"><strong>Failed.</strong> Your code stopped here. The error is shown above.</p>
{/snippet}

{#if shown}
  {#key shown}
    {const { forfeited } = $derived(shown.result)}
    <EpisodeView episode={shown} live={forfeited ? {} : undefined} footer={forfeited ? brokeOff : undefined}>
      {#snippet heading()}
        <h2>Your code</h2>
        <span class="badge accent">a program, not a model</span>
      {/snippet}
    </EpisodeView>
  {/key}
{/if}
