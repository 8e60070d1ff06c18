<script lang="ts">
  import type { ViewProps } from '../kit/view.ts';
  import type { Call } from '../../core/tool.ts';
  import { resultsOf } from '../../core/turns.ts';
  import { ENDINGS } from './world/customer.ts';
  import { speech } from './tools/names.ts';
  import { ordersIn, productsIn } from './tools/seen.ts';
  import ProductCard from './ui/ProductCard.svelte';
  import RecordCard from './ui/RecordCard.svelte';
  import Review from './ui/Review.svelte';
  import { leadsOf, productLeads } from './ui/shortcuts.ts';
  import type { Card, RetailScene } from './scene.ts';

  const { scene, initial, steps, play, send, typed }: ViewProps<RetailScene> = $props();

  const domain = $derived(scene.domain ?? 'retail');
  const ending = $derived(ENDINGS[domain]);

  const message = $derived(typed?.get('message') ?? '');
  let records = $state<HTMLElement>();

  const lines = $derived(
    [initial, ...steps.map(({ turn }) => turn.scene as RetailScene | undefined)].flatMap(
      (shown) => shown?.lines ?? [],
    ),
  );
  /** Changed orders come first. Of the rest, the customer comes before the newest order. */
  const rank = ({ kind, fields }: Card): number =>
    fields.some(({ was }) => was !== undefined) ? Number(kind === 'customer') : 2;
  const cards = $derived(scene.cards.toReversed().sort((a, b) => rank(a) - rank(b)));

  const said = $derived(
    lines.flatMap(({ speaker, text }) => (speaker === 'customer' ? text : [])).join('\n'),
  );
  const results = $derived(resultsOf(steps));
  const products = $derived(productsIn(results));
  const orders = $derived(ordersIn(results));
  const leads = $derived(leadsOf(domain, said, steps, cards));

  function reply(event: Event): void {
    event.preventDefault();
    if (message.trim()) send?.(speech(message));
    typed?.delete('message');
  }

  function use(call: Call): void {
    // The button may be about to be removed, so keyboard focus moves to an element that stays.
    records?.focus({ preventScroll: true });
    play?.(call);
  }

  function follow(chat: HTMLElement): void {
    if (lines) chat.scrollTop = chat.scrollHeight;
  }
</script>

{#if scene.review}<Review review={scene.review} />{/if}

<div class="desk">
  <div class="stack tight">
    <h3>Conversation</h3>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
    <div class="chat stack tight" role="log" aria-label="Conversation" tabindex="0" {@attach follow}>
      {#each lines as { speaker, text }, index (index)}
        {const words = $derived(speaker === 'customer' ? text.replace(ending, '').trim() : text)}
        {#if words}<p class={speaker}><span class="unseen">{speaker}: </span>{words}</p>{/if}
        {#if speaker === 'customer' && ending.test(text)}<p class="hint left">The customer has left.</p>{/if}
      {/each}
    </div>
    {#if play}
      <form class="row tight" onsubmit={reply}>
        <input
          aria-label="Message to the customer"
          placeholder="Message"
          bind:value={() => message, (text) => typed?.set('message', text)}
        />
        <button>Reply</button>
      </form>
    {/if}
  </div>
  <div class="records stack tight" tabindex="-1" bind:this={records}>
    <h3>Records</h3>
    {#if play}
      {#each leads as { label, call } (label)}<button class="lead" onclick={() => use(call)}>
          {label}
        </button>{/each}
    {/if}
    {#each products.toReversed() as product (product.product_id)}<ProductCard {product} />{/each}
    {#each cards as card (card.id)}
      <RecordCard
        {card}
        leads={productLeads(
          orders.find(({ order_id }) => order_id === card.id),
          products,
        )}
        play={play && use}
      />
    {:else}
      <p class="hint">
        {domain === 'airline' ? 'Reservations' : 'Orders'} and profiles appear here once they are opened, with every
        change marked.
      </p>
    {/each}
  </div>
</div>

<style>
  .desk {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.8rem;
  }
  .desk > * {
    flex: 2 1 12rem;
  }
  .desk > .records {
    flex: 3 1 16rem;
    outline: none;
  }
  .chat {
    position: relative;
    max-height: 24rem;
    overflow: auto;
  }
  .customer,
  .agent {
    max-width: 92%;
    padding: 0.35rem 0.6rem;
    border-radius: 0.8rem;
    font-size: 0.85rem;
    white-space: pre-wrap;
  }
  .customer {
    align-self: start;
    border-bottom-left-radius: 0.2rem;
    background: var(--sunken);
  }
  .agent {
    align-self: end;
    border-bottom-right-radius: 0.2rem;
    background: var(--accent-soft);
  }
  .left {
    text-align: center;
  }
  form {
    flex-wrap: nowrap;
  }
  .lead {
    font-size: 0.85rem;
    overflow-wrap: anywhere;
  }
</style>
