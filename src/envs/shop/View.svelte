<script lang="ts">
  import { mdiShopping } from '@mdi/js';
  import type { ViewProps } from '../kit/view.ts';
  import { clickCall, searchCall } from './tools/names.ts';
  import Item from './ui/Item.svelte';
  import Receipt from './ui/Receipt.svelte';
  import Results from './ui/Results.svelte';
  import type { ShopScene } from './scene.ts';

  const { scene, steps, play, send, typed }: ViewProps<ShopScene> = $props();
  const { page, purchase, wanted } = $derived(scene);

  let shelf = $state<HTMLElement>();

  const lastListed = $derived(
    steps
      .map(({ turn }) => (turn.scene as ShopScene | undefined)?.page)
      .findLast((page) => page?.kind === 'results'),
  );
  const keywords = $derived(
    typed?.get('search') ?? (page.kind === 'search' ? '' : (lastListed?.keywords ?? '')),
  );

  function search(event: Event): void {
    event.preventDefault();
    // A bracket would end the action early, and WebShop's search ignores brackets anyway.
    const words = keywords.replace(/[[\]]/g, ' ').trim();
    if (words) send?.(searchCall(words));
  }

  function clickOn(value: string): void {
    // The button may be about to be removed, so keyboard focus moves to an element that stays.
    shelf?.focus({ preventScroll: true });
    play?.(clickCall(value.toLowerCase()));
  }
  const click = $derived(play && clickOn);
</script>

<p class="notice accent"><strong>The customer asks:</strong> {scene.request}</p>
{#if scene.ignored}
  <p class="notice warn" role="status"><code>{scene.ignored}</code> did nothing on this page.</p>
{/if}

<div class="shop">
  <form class="row" role="search" aria-label="Products" onsubmit={search}>
    <span class="logo row tight">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d={mdiShopping} /></svg>WebShop
    </span>
    <input
      aria-label="Search for products"
      placeholder="Search"
      readonly={!play}
      bind:value={() => keywords, (text) => typed?.set('search', text)}
    />
    {#if play}<button>Find</button>{/if}
  </form>
  <div class="shelf stack" tabindex="-1" bind:this={shelf}>
    {#if purchase}
      <Receipt {purchase} />
    {:else if page.kind === 'search'}
      <div class="welcome">
        <h3>What are you looking for?</h3>
        <p class="hint">Search, open a product, choose its options, and buy it.</p>
      </div>
    {:else if page.kind === 'results'}
      <Results {page} {click} />
    {:else}
      <Item {page} {click} />
    {/if}
  </div>
</div>

{#if wanted && wanted.asin !== purchase?.listing.asin}
  <p class="hint">The request was written for {wanted.asin}: {wanted.name}</p>
{/if}

<style>
  .shop {
    flex: none;
    border: 1px solid var(--line);
    border-radius: calc(var(--radius) + 3px);
    overflow: hidden;
  }
  form {
    flex-wrap: nowrap;
    padding: 0.5rem 0.7rem;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  input {
    min-width: 0;
  }
  .logo {
    flex: none;
    color: var(--accent);
    font-weight: 700;
  }
  .logo svg {
    width: 1.4rem;
    fill: currentColor;
  }
  .shelf {
    gap: 0.5rem;
    padding: 0.7rem;
    outline: none;
  }
  .welcome {
    padding-block: 3.5rem;
    text-align: center;
  }
  .welcome h3 {
    font-size: 1.2rem;
  }
</style>
