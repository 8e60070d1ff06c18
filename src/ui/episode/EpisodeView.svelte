<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Episode, Log } from '../../core/episode.ts';
  import type { LiveEpisode } from '../../run/runner.ts';
  import type { Moves } from './moves.svelte.ts';
  import Timeline, { type StepMark } from './Timeline.svelte';
  import type { TranscriptProps } from './transcript-rows.ts';
  import Transcript from './Transcript.svelte';
  import Verdict from './Verdict.svelte';
  import WorldView from './WorldView.svelte';

  interface Props extends Pick<TranscriptProps, 'personAt' | 'tools' | 'actions' | 'notes'> {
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
    /** Present while a person plays it. */
    moves?: Moves;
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
    moves,
    personAt,
    tools,
    heading,
    controls,
    actions,
    notes,
    footer,
  }: Props = $props();

  const result = $derived(episode.result);
  const length = $derived(episode.log.steps.length);
  const shown = $derived(Math.min(position ?? length, length));
  const isFresh = $derived(length === 0);
  const atEnd = $derived(shown === length);
  const log: Log = $derived(
    atEnd ? episode.log : { opening: episode.log.opening, steps: episode.log.steps.slice(0, shown) },
  );
  /** A person's unfinished game has no verdict. The footer says how it goes on. */
  const isPaused = $derived(result.status === 'cancelled' && Boolean(footer && personAt?.(length)));
  const outcome = $derived(
    atEnd && !live && !isPaused ? { ...result, reason: result.reason ?? '' } : undefined,
  );
  const wentUnanswered = $derived(
    result.score === null || result.forfeited || result.status === 'context-limit',
  );
  const unanswered = $derived(
    moves || !atEnd ? undefined : (live?.partial ?? (wentUnanswered ? { text: '' } : undefined)),
  );

  const narrow = new MediaQuery('max-width: 52rem');
  const { play, send, typed } = $derived<Partial<Moves>>((atEnd && moves) || {});

  /** A press on a form's button takes the focus out of its field, where the next move will be typed. */
  function refocus({ target }: Event): void {
    const form = target as HTMLFormElement;
    if (moves && document.activeElement?.matches('button'))
      form.querySelector<HTMLElement>('input, textarea')?.focus({ preventScroll: true });
  }

  let transcript = $state<Transcript>();
  let playing = $state(untrack(() => autoplay));
  let presenting = $state(false);

  function seek(step: number): void {
    position = step < length || (playing && live) ? step : undefined;
    transcript?.catchUp();
  }

  // A move made while looking back would seem lost.
  const newest = $derived(moves?.pending.at(-1));
  $effect(() => {
    if (newest) untrack(() => seek(length));
  });
</script>

<div class={['episode card flush', { presenting }]} onsubmit={refocus}>
  <div class="bar row spread">
    <div class="row">{@render heading()}</div>
    <div class="row">
      {@render controls?.()}
      {#if length > 0}
        <Timeline {length} {shown} {seek} {marks} growing={live !== undefined} bind:playing bind:presenting />
      {/if}
    </div>
  </div>

  <section class="world stack" aria-label="World" data-once>
    <WorldView
      env={result.env}
      {log}
      {outcome}
      request={narrow.current ? result.title : undefined}
      {play}
      {send}
      tools={play && tools}
      {typed}
    />
  </section>

  <section class="dialogue" aria-label="Transcript">
    {#if moves?.turn}
      <details class={['rules', { fresh: isFresh }]} open={isFresh}>
        <summary>The rules <span class="hint">as a model gets them</span></summary>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
        <p role="region" aria-label="The rules" tabindex="0">{moves.turn.instructions}</p>
      </details>
    {/if}
    <Transcript {log} {unanswered} {personAt} {tools} {actions} {notes} bind:this={transcript} />
    {#if outcome || footer}
      <div class="footer stack tight">
        {#if outcome}<Verdict {result} {disproved} byHand={Boolean(personAt?.(length - 1))} />{/if}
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
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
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
  .rules {
    flex: none;
    padding: 0.2rem 1rem;
    border-bottom: 1px solid var(--line);
    font-size: 0.875rem;
  }
  .rules summary {
    font-weight: 600;
  }
  .rules p {
    max-height: 30dvh;
    margin-bottom: 0.3rem;
    overflow: auto;
    white-space: pre-wrap;
  }
  /* At the start they are open unasked, and leave room for the task. */
  .fresh p {
    max-height: 18dvh;
  }
  .footer {
    flex: none;
    max-height: 60%;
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
    .rules,
    .footer {
      padding-inline: 0.7rem;
    }
    .world {
      flex: none;
      max-height: 44rem;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }
    .footer {
      max-height: none;
    }
  }
</style>
