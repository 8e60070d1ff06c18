<script lang="ts">
  import { FULL_HP, SKILLS, type Fish } from '../world/engine.ts';
  import FishArt from './FishArt.svelte';

  interface Props {
    fish: Fish;
    /** The same fish one scene earlier. */
    before?: Fish;
    /** Whether its kind is shown. */
    known: boolean;
    showAtk: boolean;
    clues?: string[];
    acted: boolean;
    /** What a click does, if anything. */
    choice?: { label: string; pressed?: boolean; choose(): void };
  }

  const { fish, before = fish, known, showAtk, clues = [], acted, choice }: Props = $props();

  const lost = $derived(before.hp - fish.hp);
  const share = (hp: number): string => `${(100 * hp) / FULL_HP}%`;
</script>

<div class={['fish', { dead: !fish.alive, acted, chosen: choice?.pressed }]}>
  <div class="art">
    {#if fish.revealed}<span class="badge warn">revealed</span>{/if}
    {#key known}<div class="face"><FishArt kind={known ? fish.kind : undefined} /></div>{/key}
    {#key fish.hp}
      {#if lost > 0}<strong class="hit">−{lost}</strong>{/if}
    {/key}
  </div>
  <strong><span class="position">{fish.position}</span> {known ? fish.kind : 'unknown'}</strong>
  <div class="health" aria-hidden="true">
    <span class="lost" style:width={share(before.hp)}></span>
    <span class={['left', { low: fish.hp < 0.3 * FULL_HP }]} style:width={share(fish.hp)}></span>
  </div>
  <div class="numbers">
    <span>{fish.alive ? `${fish.hp} HP` : 'dead'}</span>
    {#if showAtk && fish.alive}<span class={{ grown: fish.atk > before.atk }}>{fish.atk} ATK</span>{/if}
  </div>
  <span class="notes">
    {known ? `${SKILLS[fish.kind].active} · ${SKILLS[fish.kind].passive}` : clues.join(' · ')}
  </span>
  {#if choice}
    <button aria-label={choice.label} aria-pressed={choice.pressed} onclick={choice.choose}></button>
  {/if}
</div>

<style>
  .fish {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.15rem;
    min-width: 0;
    padding: 0.25rem min(0.55rem, 1.2cqi) 0.4rem;
    border: 1px solid var(--line);
    border-radius: calc(var(--radius) + 3px);
    background: var(--surface);
    font-size: clamp(0.85rem, 2.7cqi, 1.2rem);
    line-height: 1.25;
    text-align: center;
  }
  .acted {
    box-shadow: 0 0 0 2px var(--side);
  }
  .dead {
    background: var(--sunken);
    color: var(--muted);
  }
  .numbers {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    column-gap: 0.3rem;
  }
  .position {
    color: var(--muted);
    font-weight: 400;
  }
  .badge {
    position: absolute;
    top: -0.9em;
    left: 0;
    z-index: 1;
    padding-inline: 0.4em;
    font-size: max(12px, 0.8em);
    pointer-events: none;
  }
  .art {
    position: relative;
  }
  .face {
    display: flex;
  }
  /* Both teams must fit the height of a projector's screen. */
  :global(.presenting) .fish {
    --art-height: 6.5dvh;
    font-size: max(0.6rem, 2.3dvh);
  }
  .dead .face {
    scale: 1 -1;
    filter: grayscale(1) opacity(0.4);
  }
  .hit {
    position: absolute;
    right: 0;
    bottom: 0;
    padding: 0 0.3em;
    border-radius: var(--radius);
    background: var(--bad-soft);
    color: var(--bad);
    font-size: 1.15em;
  }
  .health {
    position: relative;
    height: 0.6rem;
    overflow: hidden;
    border-radius: 1rem;
    background: var(--line);
  }
  .health > * {
    position: absolute;
    inset: 0 auto 0 0;
  }
  .lost {
    background: color-mix(in srgb, var(--bad) 45%, var(--surface));
  }
  .left {
    background: var(--good);
  }
  .low {
    background: var(--warn);
  }
  .numbers {
    font-size: max(12px, 0.88em);
    font-variant-numeric: tabular-nums;
  }
  .grown {
    color: var(--good);
    font-weight: 700;
  }
  .notes {
    color: var(--muted);
    font-size: max(12px, 0.8em);
    overflow-wrap: anywhere;
  }
  button,
  button:hover {
    position: absolute;
    inset: -1px;
    border: 2px dashed var(--accent);
    border-radius: inherit;
    background: none;
  }
  button:hover,
  .chosen button {
    border-style: solid;
  }
  .chosen,
  .fish:has(button:hover) {
    background: var(--accent-soft);
  }
  @media (prefers-reduced-motion: no-preference) {
    .left {
      transition: width 0.5s;
    }
    .face {
      animation: turn 0.4s;
    }
    .hit {
      animation: pop 0.4s;
    }
  }
  @keyframes turn {
    from {
      transform: rotateY(90deg);
    }
  }
  @keyframes pop {
    from {
      scale: 2;
    }
  }
</style>
