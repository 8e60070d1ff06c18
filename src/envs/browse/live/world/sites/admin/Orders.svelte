<script lang="ts">
  import { count } from '../../../../../../lib/words.ts';
  import { ORDER_STATUSES } from '../../choices.ts';
  import type { LostSaves, StateOf } from '../../data.ts';
  import Choice from '../Choice.svelte';
  import Link from '../Link.svelte';
  import { isSaved } from '../saves.ts';
  import Table from '../Table.svelte';
  import { visit } from '../visit.svelte.ts';

  interface Props {
    orders: StateOf<'admin'>['orders'];
    perPage: number;
    lostSaves?: LostSaves;
  }

  const { orders, perPage, lostSaves }: Props = $props();

  let typed = $state('');
  let search = $state('');
  let status = $state('All');
  let wantedPage = $state(0);
  let ticked = $state<Record<string, boolean>>({});

  const found = $derived(
    Object.entries(orders)
      .filter(([number, { customer, product }]) =>
        `${number} ${customer} ${product}`.toLowerCase().includes(search),
      )
      .filter(([, order]) => status === 'All' || order.status === status)
      .reverse(),
  );
  const pages = $derived(Math.max(1, Math.ceil(found.length / perPage)));
  const page = $derived(Math.min(wantedPage, pages - 1));
  const chosen = $derived(Object.entries(orders).filter(([number]) => ticked[number]));

  function ship(): void {
    visit.notice = `${count(chosen.length, 'order')} marked as shipped.`;
    for (const [number, order] of chosen) if (isSaved(lostSaves, number)) order.status = 'Shipped';
    ticked = {};
  }
</script>

<h1>Orders</h1>
<form class="bar" onsubmit={() => ([search, wantedPage] = [typed.trim().toLowerCase(), 0])}>
  <label><span>Number, customer or product</span><input type="search" bind:value={typed} /></label>
  <button class="primary">Search</button>
  <Choice
    label="Status"
    options={['All', ...ORDER_STATUSES]}
    bind:value={() => status, (next) => ([status, wantedPage] = [next, 0])}
  />
</form>
<Table
  columns={['', 'Order', 'Customer', 'Product', 'Total', 'Status']}
  rows={found.slice(page * perPage, (page + 1) * perPage)}
>
  {#snippet cells(number, order)}
    <td class="slim"><input type="checkbox" aria-label="Select {number}" bind:checked={ticked[number]} /></td>
    <td><Link text={number} page="orders" key={number} /></td>
    <td>{order.customer}</td>
    <td>{order.product}</td>
    <td>${order.total}</td>
    <td><span class={['chip', { off: order.status !== 'Paid' }]}>{order.status}</span></td>
  {/snippet}
</Table>
<div class="bar">
  <button disabled={chosen.length === 0} onclick={ship}>Mark as shipped</button>
  <p class="muted">
    {count(found.length, 'order')}, newest first. Page {page + 1} of {pages}. {chosen.length} selected.
  </p>
  <button disabled={page === 0} onclick={() => (wantedPage = page - 1)}>Previous</button>
  <button disabled={page === pages - 1} onclick={() => (wantedPage = page + 1)}>Next</button>
</div>
