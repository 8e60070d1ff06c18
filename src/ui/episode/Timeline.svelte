<script lang="ts" module>
  /** A step to point out, counted from 1. A `barrier` is drawn across the track, and any other mark under it. */
  export interface StepMark {
    step: number;
    label: string;
    barrier?: boolean;
  }
</script>

<script lang="ts">
  interface Props {
    /** How many steps there are, and how many are shown. */
    length: number;
    shown: number;
    seek(step: number): void;
    /** Whether playback is running. */
    playing: boolean;
    presenting: boolean;
    marks?: StepMark[];
    /** Whether further steps may yet come. */
    growing: boolean;
  }

  let {
    length,
    shown,
    seek,
    playing = $bindable(),
    presenting = $bindable(),
    marks = [],
    growing,
  }: Props = $props();

  const STEP_MS = 2600;
  const SPEEDS = [0.5, 1, 2, 4];

  let speed = $state(1);
  const over = $derived(shown >= length && !growing);

  $effect(() => {
    if (!playing || shown >= length) return;
    const next = shown + 1;
    const timer = setTimeout(() => seek(next), STEP_MS / speed);
    return () => clearTimeout(timer);
  });

  function stopAt(step: number): void {
    playing = false;
    seek(Math.max(0, Math.min(length, step)));
  }

  function toggle(): void {
    playing = over || !playing;
    if (over) seek(0);
  }

  /** Page Up and Page Down step too, because a presenter's remote control sends those keys. */
  function obey(event: KeyboardEvent): void {
    if (!presenting || (event.target as Element).closest('input, textarea, select, dialog')) return;
    const [back, next] = [() => stopAt(shown - 1), () => stopAt(shown + 1)];
    const commands: Record<string, () => unknown> = {
      ArrowLeft: back,
      PageUp: back,
      ArrowRight: next,
      PageDown: next,
      Home: () => stopAt(0),
      Escape: () => (presenting = false),
    };
    if (commands[event.key]) event.preventDefault();
    commands[event.key]?.();
  }
</script>

<svelte:window onkeydown={obey} />

<div class="row tight" role="group" aria-label="Timeline" data-repeats>
  {#if presenting}
    <button class="quiet" onclick={() => stopAt(0)}>Reset</button>
    <select aria-label="Speed" bind:value={speed}>
      {#each SPEEDS as value (value)}<option {value}>{value}×</option>{/each}
    </select>
  {/if}
  <button class="quiet toggle" onclick={toggle}>{playing && !over ? 'Pause' : 'Play'}</button>
  <button class="quiet" aria-label="Step back" onclick={() => stopAt(shown - 1)}>‹</button>
  <span class="track">
    <input type="range" aria-label="Step shown" min="0" max={length} bind:value={() => shown, stopAt} />
    {#each marks as { step, label, barrier }, index (index)}
      <span
        class={['mark', { barrier }]}
        role="img"
        aria-label="{label}: step {step}"
        style:--at={step / length}
      ></span>
    {/each}
  </span>
  <button class="quiet" aria-label="Step forward" onclick={() => stopAt(shown + 1)}>›</button>
  <span class="hint position">Step {shown} of {length}</span>
  <button class="quiet wide-only" onclick={() => (presenting = !presenting)}>
    {presenting ? 'Stop presenting' : 'Present'}
  </button>
</div>

<style>
  .position {
    font-variant-numeric: tabular-nums;
  }
  .toggle {
    min-width: 3.6rem;
  }
  [role='group'] select {
    width: auto;
    min-height: 1.8rem;
    padding-block: 0;
  }
  .track {
    position: relative;
    display: flex;
  }
  input {
    width: clamp(5rem, 14vw, 13rem);
    min-height: 1.6rem;
    margin: 0;
  }
  .mark {
    position: absolute;
    bottom: -0.15rem;
    left: calc(8px + var(--at) * (100% - 16px));
    border: 4px solid transparent;
    border-top: 0;
    border-bottom: 6px solid var(--warn);
    translate: -50%;
    pointer-events: none;
  }
  .barrier {
    top: -0.2rem;
    bottom: 0.35rem;
    border: 0;
    border-left: 3px solid var(--bad);
  }
</style>
