<script lang="ts">
  import type { Interval } from '../../core/statistics.ts';

  /** A figure on a line: a dot, a band for its interval, and a tick for what it is measured against. */
  interface Props {
    /** The same in words. */
    label: string;
    value: number | null;
    interval: Interval | null;
    tick?: number;
    scale?: Interval;
    muted?: boolean;
  }

  const { label, value, interval, tick, scale = [0, 1], muted = false }: Props = $props();

  const at = (figure: number): string => `${(100 * (figure - scale[0])) / (scale[1] - scale[0])}%`;
</script>

<div>
  <svg role="img" aria-label={label} class={{ muted }}>
    <line class="track" x2="100%" y1="50%" y2="50%" />
    {#if interval}<line class="band" x1={at(interval[0])} x2={at(interval[1])} y1="50%" y2="50%" />{/if}
    {#if tick !== undefined}<line class="tick" x1={at(tick)} x2={at(tick)} y1="10%" y2="90%" />{/if}
    {#if value !== null}<circle cx={at(value)} cy="50%" r="5" fill="currentColor" />{/if}
  </svg>
</div>

<style>
  div {
    position: relative;
    height: 22px;
    margin-inline: 6px;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
    color: var(--accent);
  }
  .muted {
    color: var(--muted);
  }
  .track {
    stroke: var(--line);
    stroke-width: 2;
  }
  .band {
    stroke: currentColor;
    stroke-opacity: 0.35;
    stroke-width: 9;
  }
  .tick {
    stroke: var(--muted);
    stroke-width: 1.5;
  }
</style>
