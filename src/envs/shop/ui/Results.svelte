<script lang="ts">
  import { count } from '../../../lib/words.ts';
  import { NEXT, PAGE_SIZE, PREVIOUS, type ResultsPage } from '../world/pages.ts';
  import Picture from './Picture.svelte';
  import { priceTag } from '../scene.ts';

  const { page, click }: { page: ResultsPage; click?: (value: string) => void } = $props();
</script>

<div class="row spread">
  <p class="hint">{count(page.total, 'result')}, page {page.number}</p>
  {#if click}
    <div class="row tight">
      {#if page.number > 1}<button class="quiet" onclick={() => click(PREVIOUS)}>Previous page</button>{/if}
      {#if page.number * PAGE_SIZE < page.total}
        <button class="quiet" onclick={() => click(NEXT)}>Next page</button>
      {/if}
    </div>
  {/if}
</div>
<ul aria-label="Results">
  {#each page.listings as listing (listing.asin)}
    <li>
      <Picture {listing} />
      <div>
        {#if click}
          <button class="name" onclick={() => click(listing.asin)}>{listing.name}</button>
        {:else}
          <p class="name">{listing.name}</p>
        {/if}
        <p class="row spread tight">
          <strong>{priceTag(listing)}</strong> <code class="hint">{listing.asin}</code>
        </p>
      </div>
    </li>
  {:else}
    <li class="hint none">There are no products on this page.</li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 15.5rem), 1fr));
    gap: 0.45rem;
    padding: 0;
  }
  li {
    position: relative;
    display: grid;
    grid-template-columns: 3.6rem minmax(0, 1fr);
    align-items: center;
    gap: 0.6rem;
    padding: 0.4rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  li:has(button:hover) {
    border-color: var(--accent);
  }
  .none {
    display: block;
    border: 0;
  }
  .name {
    font-size: 0.85rem;
    line-height: 1.3;
  }
  button.name {
    display: block;
    min-height: 1.6rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    text-align: left;
  }
  button.name::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  code {
    font-size: 0.78rem;
  }
</style>
