<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Episode, Log } from '../../core/episode.ts';
  import type { LiveEpisode } from '../../run/runner.ts';
  import type { Call } from '../../core/tool.ts';
  import Timeline, { type StepMark } from './Timeline.svelte';
  import type { TranscriptProps } from './transcript-rows.ts';
  import Transcript from './Transcript.svelte';
  import Verdict from './Verdict.svelte';
  import WorldView from './WorldView.svelte';

  interface Props extends Pick<TranscriptProps, 'actions' | 'notes'> {
    episode: Episode;
    /** Present while the episode is being played. */
    live?: Pick<LiveEpisode, 'partial'>;
    /** How many steps are shown. Without it, all steps are shown as they arrive. */
    position?: number;
    /** Whether playback starts by itself. */
    autoplay?: boolean;
    /** Steps to point out on the timeline. */
    marks?: StepMark[];
    /** Whether replay has contradicted its result. */
    disproved?: boolean;
    play?: (call: Call) => void;
    /** Names the agent. */
    heading: Snippet;
    controls?: Snippet;
    /** Goes under the transcript. */
    footer?: Snippet;
  }

  let {
    episode,
    live,
    position = $bindable(),
    autoplay = false,
    marks,
    disproved,
    play,
    heading,
    controls,
    actions,
    notes,
    footer,
  }: Props = $props();

  const result = $derived(episode.result);
  const length = $derived(episode.log.steps.length);
  const shown = $derived(Math.min(position ?? length, length));
  const atEnd = $derived(shown === length);
  const log: Log = $derived(
    atEnd ? episode.log : { opening: episode.log.opening, steps: episode.log.steps.slice(0, shown) },
  );
  const outcome = $derived(atEnd && !live ? { ...result, reason: result.reason ?? '' } : undefined);
  const wentUnanswered = $derived(
    result.score === null || result.forfeited || result.status === 'context-limit',
  );
  const unanswered = $derived(
    play || !atEnd ? undefined : (live?.partial ?? (wentUnanswered ? { text: '' } : undefined)),
  );

  let transcript = $state<Transcript>();
  let playing = $state(untrack(() => autoplay));
  let presenting = $state(false);

  function seek(step: number): void {
    position = step < length || (playing && live) ? step : undefined;
    transcript?.catchUp();
  }
</script>

<div class={['episode card flush', { presenting }]}>
  <div class="bar row spread">
    <div class="row">{@render heading()}</div>
    <div class="row">
      {@render controls?.()}
      {#if length > 0}
        <Timeline {length} {shown} {seek} {marks} growing={live !== undefined} bind:playing bind:presenting />
      {/if}
    </div>
  </div>

  <section class="world stack" aria-label="World" data-repeats>
    <WorldView env={result.env} {log} {outcome} play={atEnd ? play : undefined} />
  </section>

  <section class="dialogue" aria-label="Transcript">
    <Transcript {log} {unanswered} {actions} {notes} bind:this={transcript} />
    {#if outcome || footer}
      <div class="footer stack tight">
        {#if outcome}<Verdict {result} {disproved} />{/if}
        {@render footer?.()}
      </div>
    {/if}
  </section>
</div>

<style>
  .episode {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
    height: max(30rem, 100dvh - var(--above, 12.5rem));
  }
  .bar {
    grid-column: 1 / -1;
    min-height: 2.9rem;
    padding: 0.45rem 1rem;
    border-bottom: 1px solid var(--line);
  }
  :global(:root:has(.episode.presenting)) {
    overflow: hidden;
    font-size: 150%;
  }
  .presenting {
    position: fixed;
    z-index: 1;
    inset: 0;
    height: auto;
    overflow: auto;
    border: 0;
    border-radius: 0;
  }
  .world {
    gap: 0.6rem;
    padding: 0.8rem 1rem;
    overflow: auto;
    border-right: 1px solid var(--line);
  }
  .dialogue {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .footer {
    flex: none;
    max-height: 80%;
    padding: 0.7rem 1rem;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  .footer:not(:has(:global(*))) {
    display: none;
  }
  @media (max-width: 52rem) {
    .episode {
      display: flex;
      flex-direction: column;
      height: auto;
    }
    .bar,
    .world,
    .footer {
      padding-inline: 0.7rem;
    }
    .world {
      order: 1;
      max-height: 28rem;
      border-top: 1px solid var(--line);
      border-right: 0;
    }
  }
</style>
