<script lang="ts">
  import type { ViewProps } from '../kit/view.ts';
  import { shorten } from '../../lib/words.ts';
  import { commandCall } from './tools/names.ts';
  import { typeOf } from './world/kinds.ts';
  import RoomMap from './ui/RoomMap.svelte';
  import type { HouseholdScene, Spot } from './scene.ts';

  const { scene, play }: ViewProps<HouseholdScene> = $props();

  const LONGEST_QUOTE = 120;
  const naturalOrder = new Intl.Collator('en', { numeric: true });

  let controls = $state<HTMLElement>();

  const spots = $derived(scene.spots.toSorted((a, b) => naturalOrder.compare(a.name, b.name)));
  const stocked = $derived(
    spots.filter(({ items }) => items?.length).toSorted((a, b) => Number(b.here) - Number(a.here)),
  );

  function isWanted(item: string): boolean {
    return item.split(' ').some((word) => word === scene.goal.item || word === scene.goal.place);
  }

  function goTo({ name, here }: Spot): void {
    play?.(commandCall(`${here ? 'examine' : 'go to'} ${name}`));
  }

  function give(command: string): void {
    // The button is about to be removed, so keyboard focus moves to an element that stays.
    controls?.focus();
    play?.(commandCall(command));
  }
</script>

<h3>Task: {scene.request}</h3>

<RoomMap {scene} {spots} {isWanted} goTo={play && goTo} />

<div class="below stack tight" tabindex="-1" bind:this={controls}>
  <div aria-live="polite">
    {#if scene.deed && scene.deed.wrote !== scene.deed.ran}
      <p class="notice warn">
        <strong>Not on the list.</strong> The reply said
        <code>{shorten(scene.deed.wrote, LONGEST_QUOTE)}</code>, and
        <code>{scene.deed.ran}</code> ran in its place.
      </p>
    {/if}
    <p class={{ hint: !scene.deed }}>
      {scene.deed?.observation ?? 'Dots will show the items seen. Amber marks what the task needs.'}
    </p>
  </div>
  {#if play}
    <div class="row tight" role="group" aria-label="Commands">
      {#each scene.commands.filter((command) => !['go', 'examine'].includes(typeOf(command))) as command (command)}
        <button onclick={() => give(command)}>{command}</button>
      {/each}
      <span class="hint">Click furniture to go there.</span>
    </div>
  {/if}
  <ul aria-label="Seen so far">
    {#each stocked as { name, items = [] } (name)}
      <li>
        <span class="hint">{name}</span>
        {#each items as item (item)}<span class={['badge', { warn: isWanted(item) }]}>{item}</span>{/each}
      </li>
    {/each}
  </ul>
</div>

<style>
  h3 {
    font-size: 1.05rem;
  }
  .below {
    flex: none;
    outline: none;
  }
  .notice {
    margin-bottom: 0.35rem;
  }
  button {
    min-height: 1.8rem;
    padding: 0 0.6rem;
    font-size: 0.875rem;
  }
  ul,
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.2rem;
    padding: 0;
  }
  ul {
    column-gap: 1rem;
  }
</style>
