<script lang="ts">
  import { BUY, PREVIOUS, TABS, type ItemPage, type TabPage } from '../world/pages.ts';
  import Picture from './Picture.svelte';
  import { priceTag } from '../scene.ts';

  const { page, click }: { page: ItemPage | TabPage; click?: (value: string) => void } = $props();
</script>

{#snippet control(label: string, style: string, pressed?: boolean)}
  {#if click}
    <button class={[style, { pressed }]} aria-pressed={pressed} onclick={() => click(label)}>{label}</button>
  {:else}
    <span class={['button still', style, { pressed }]}>
      {label}{#if pressed}<span class="unseen">, chosen</span>{/if}
    </span>
  {/if}
{/snippet}

{#if click}
  <div>
    <button class="quiet" onclick={() => click(PREVIOUS)}>
      {page.kind === 'item' ? 'Back to the results' : 'Back to the product'}
    </button>
  </div>
{/if}
<div class="item">
  <Picture
    listing={page.listing}
    chosen={page.kind === 'item' ? page.chosen.map(([, value]) => value) : []}
  />
  <div class="stack tight">
    <h3>{page.listing.name}</h3>
    <p class="row">
      <strong class="price">{priceTag(page.listing)}</strong>
      <code class="hint">{page.listing.asin}</code>
    </p>
  </div>
  <div class="details stack">
    {#if page.kind === 'item'}
      {const chosen = $derived(new Map(page.chosen))}
      {#each page.options as { name, values } (name)}
        <div class="row tight" role="group" aria-label={name}>
          <span class="hint group">{name}</span>
          {#each new Set(values) as value (value)}
            {@render control(value, 'option', chosen.get(name) === value)}
          {/each}
        </div>
      {/each}
      <div class="row tight">
        {#each TABS as tab (tab)}{@render control(tab, 'link')}{/each}
      </div>
      {@render control(BUY, 'primary')}
    {:else}
      <div class="stack tight">
        <strong>{page.tab}</strong>
        <ul class={{ plain: page.tab !== 'Features' }}>
          {#each page.paragraphs.filter(Boolean) as text, index (index)}
            <li>{text}</li>
          {:else}
            <li class="hint">There is nothing here.</li>
          {/each}
        </ul>
      </div>
    {/if}
  </div>
</div>

<style>
  .item {
    display: grid;
    grid-template: auto 1fr / min(11rem, 30%) minmax(0, 1fr);
    gap: 0.7rem 1rem;
  }
  .item > :global(svg) {
    grid-row: span 2;
  }
  h3 {
    font-size: 1.05rem;
    line-height: 1.3;
  }
  .price {
    font-size: 1.3rem;
  }
  .details {
    gap: 0.6rem;
  }
  .group {
    flex-basis: 100%;
    text-transform: capitalize;
  }
  .option,
  .link {
    min-height: 1.8rem;
    padding: 0 0.6rem;
    font-size: 0.875rem;
  }
  .link {
    flex: 1;
    border-color: transparent;
    background: var(--sunken);
  }
  .pressed,
  .pressed:hover {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
    background: var(--accent-soft);
    font-weight: 600;
  }
  .still {
    position: relative;
    pointer-events: none;
  }
  .plain {
    padding: 0;
    list-style: none;
  }
  @media (max-width: 30rem) {
    .item > :global(svg) {
      grid-row: auto;
    }
    .details {
      grid-column: 1 / -1;
    }
  }
</style>
