<script lang="ts">
  import type { Kind } from '../world/engine.ts';

  /** Without a kind, the fish is drawn as a shadow. */
  const { kind }: { kind?: Kind } = $props();

  const SHAPES = {
    spray: {
      fins: 'M24 30 6 17q5 13 0 26zM38 18q8-12 20-2zM42 42l5 9 9-8z',
      body: 'M19 30q22-24 48-11 9 5 12 11-3 6-12 11-26 13-48-11z',
      marks: 'M56 22q-5 8 0 16M85 30h9M84 24l8-6M84 36l8 6',
      eye: [67, 27],
    },
    flame: {
      fins: 'M32 30Q20 10 6 12q9 6 8 12L3 29l11 6q1 7-8 13 14 2 26-18zM38 20q-2-9 3-16 2 7 7 7 0-6 5-9 1 9 13 15zM46 43q0 9-5 13 13-1 19-12z',
      body: 'M27 30q17-21 42-14 14 5 20 14-6 9-20 14-25 7-42-14z',
      marks: 'M64 21q-5 9 0 18M54 22l-6 8 6 8M45 25l-4 5 4 5',
      eye: [75, 27],
    },
    eel: {
      fins: 'M6 34q8-24 28-22 14 2 22 19l-8 3Q30 12 6 34z',
      body: 'M3 42q11-26 30-23 11 2 18 12 6 7 13-2 8-11 21-9 10 2 12 9-4 6-13 6-5 0-9 6-15 16-31 3-8-11-14-12Q17 31 3 42z',
      marks: 'M66 4l-6 8h8l-6 8',
      eye: [86, 26],
    },
    sunfish: {
      fins: 'M38 16 33 0q16 3 22 13zM38 44l-5 16q16-3 22-13zM34 14q-14 3-11 10-6 6 0 12-3 7 11 10z',
      body: 'M31 15q22-10 39 0 9 6 11 15-2 9-11 15-17 10-39 0-5-15 0-30z',
      marks: 'M54 26q-9 4 0 9',
      eye: [68, 26],
    },
    unknown: {
      fins: 'M28 30 10 17v26z',
      body: 'M22 30q24-25 50-12 10 5 14 12-4 7-14 12-26 13-50-12z',
      marks: '',
      eye: undefined,
    },
  };

  const { fins, body, marks, eye } = $derived(SHAPES[kind ?? 'unknown']);
</script>

<svg viewBox="0 0 100 60" class={kind} aria-hidden="true">
  <path class="fins" d={fins} />
  <path d={body} />
  <path class="marks" d={marks} />
  {#if eye}
    <circle cx={eye[0]} cy={eye[1]} r="3.6" fill="white" />
    <circle cx={eye[0]} cy={eye[1]} r="1.9" fill="black" />
  {:else}
    <text x="55" y="38">?</text>
  {/if}
</svg>

<style>
  svg {
    width: 100%;
    max-height: var(--art-height, max(2.8rem, 11dvh - 2.2rem));
    color: var(--field-line);
    fill: currentColor;
  }
  .spray {
    color: light-dark(#2f8fdd, #5cb1f5);
  }
  .flame {
    color: light-dark(#e8552f, #f77c55);
  }
  .eel {
    color: light-dark(#8659d6, #ab8af0);
  }
  .sunfish {
    color: light-dark(#e2a410, #f2c243);
  }
  .fins {
    opacity: 0.6;
  }
  .marks {
    fill: none;
    stroke: color-mix(in srgb, currentColor 70%, black);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  text {
    fill: var(--surface);
    font-size: 23px;
    font-weight: 700;
    text-anchor: middle;
  }
</style>
