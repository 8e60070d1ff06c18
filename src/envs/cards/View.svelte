<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import type { ViewProps } from '../kit/view.ts';
  import { callFor, playableAttacks } from './world/calls.ts';
  import { guessable, KINDS, PASS, type Fish, type Kind, type Move } from './world/engine.ts';
  import FishCard from './ui/FishCard.svelte';
  import type { CardsScene } from './scene.ts';

  type Choice = ComponentProps<typeof FishCard>['choice'];

  const { scene, initial, steps, outcome, play }: ViewProps<CardsScene> = $props();

  const before = $derived(
    [initial, ...steps.map(({ turn }) => turn.scene as CardsScene | undefined)].filter(Boolean).at(-2),
  );

  /** The fish last clicked on each side. If that fish is not a legal choice, the first legal one is used. */
  let clicked = $state({ own: 0, enemy: 0 });
  let controls = $state<HTMLElement>();

  const guessing = $derived(scene.phase === 'guess');
  const candidates = $derived(guessing ? guessable(scene.enemy) : scene.own.filter(({ alive }) => alive));
  const chosen = $derived(
    candidates.find(({ position }) => position === clicked[guessing ? 'enemy' : 'own']) ?? candidates[0],
  );
  const attacks = $derived(playableAttacks(scene).filter(({ actor }) => actor === chosen?.position));

  function make(move: Move): void {
    // The button is about to be removed, so keyboard focus moves to an element that stays.
    controls?.focus();
    play?.(callFor(move, scene));
  }

  function guess(kind: Kind): void {
    if (chosen) make({ type: 'guess', target: chosen.position, kind });
  }

  function choiceOf(fish: Fish, side: 'own' | 'enemy'): Choice {
    if (!play) return undefined;
    const name = side === 'own' ? `your ${fish.kind}` : `enemy ${fish.position}`;
    if (candidates.includes(fish)) {
      const choose = (): void => void (clicked[side] = fish.position);
      return { label: `Choose ${name}`, pressed: fish === chosen, choose };
    }
    const strike = attacks.find((attack) => attack.type === 'normal' && attack.target === fish.position);
    if (guessing || side === 'own' || !strike) return undefined;
    return { label: `Strike ${name}`, choose: () => make(strike) };
  }

  function hasActed({ position }: Fish, isOwn: boolean): boolean {
    return scene.news.some(
      ({ byAgent, move }) => byAgent === isOwn && 'actor' in move && move.actor === position,
    );
  }
</script>

{#snippet team(side: 'own' | 'enemy', title: string)}
  {const isOwn = $derived(side === 'own')}
  <div class={['team', side]} role="group" aria-label={title}>
    <h3>{title} <span class="hint">{scene[side].reduce((sum, { hp }) => sum + hp, 0)} HP</span></h3>
    {#each scene[side] as fish (fish.position)}
      <FishCard
        {fish}
        before={before?.[side][fish.position]}
        known={isOwn || fish.revealed || Boolean(outcome)}
        showAtk={isOwn || !scene.official}
        clues={scene.clues[fish.position]}
        acted={hasActed(fish, isOwn)}
        choice={choiceOf(fish, side)}
      />
    {/each}
  </div>
{/snippet}

<div class="board">
  {@render team('enemy', `The ${scene.opponent} opponent`)}

  <div class="middle stack tight" tabindex="-1" bind:this={controls}>
    <div aria-live="polite">
      {#each scene.news as { byAgent, text }, index (index)}
        <p class={['news', byAgent ? 'own' : 'enemy']}>{text}</p>
      {:else}
        <p class="hint">The enemy has one fish of each kind. A right guess costs each of them 50 HP.</p>
      {/each}
    </div>
    {#if play}
      <div class="row tight" role="group" aria-label="Moves">
        {#if !chosen}
          <button class="primary" onclick={() => make(PASS)}>Nothing is left to guess: pass</button>
        {:else if guessing}
          <strong>Enemy {chosen.position} is</strong>
          {#each KINDS as kind (kind)}<button onclick={() => guess(kind)}>{kind}</button>{/each}
        {:else}
          <strong>Click an enemy to strike with your {chosen.kind}</strong>
          {#each attacks.filter(({ type }) => type !== 'normal') as attack (attack)}
            <button onclick={() => make(attack)}>
              {attack.type === 'aoe' ? 'Use AOE' : `Infight on ${scene.own[attack.target]?.kind}`}
            </button>
          {/each}
        {/if}
      </div>
    {/if}
  </div>

  {@render team('own', 'Your team')}
</div>

<style>
  .board {
    container-type: inline-size;
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: 0.4rem;
  }
  .own {
    --side: var(--accent);
  }
  .enemy {
    --side: var(--bad);
  }
  .team {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.25rem min(0.6rem, 1.4cqi);
    padding: 0.35rem min(0.6rem, 1.4cqi) 0.55rem;
    border-radius: calc(var(--radius) + 6px);
    background: color-mix(in srgb, var(--side) 7%, var(--surface));
  }
  h3 {
    display: flex;
    grid-column: 1 / -1;
    justify-content: space-between;
    color: var(--side);
  }
  .middle {
    flex: 1;
    justify-content: center;
    min-height: 4.5rem;
    outline: none;
  }
  button {
    min-height: 1.8rem;
    padding: 0 0.6rem;
    font-size: 0.875rem;
  }
  .news {
    padding-left: 0.55rem;
    border-left: 3px solid var(--side);
    font-size: clamp(0.85rem, 2.6cqi, 1.2rem);
  }
  :global(.presenting) .news {
    font-size: max(0.6rem, 2.4dvh);
  }
</style>
