<script lang="ts">
  import { OFFICE_ROWS, TIERS } from '../../choices.ts';
  import type { LostSaves, StateOf } from '../../data.ts';
  import Shell from '../Shell.svelte';
  import Table from '../Table.svelte';
  import { visit } from '../visit.svelte.ts';
  import Order from './Order.svelte';
  import Orders from './Orders.svelte';
  import Products from './Products.svelte';

  /** Only the office has `lostSaves`. */
  const { data, lostSaves }: { data: StateOf<'admin'>; lostSaves?: LostSaves } = $props();

  const { page, key } = $derived(visit.place);
</script>

<Shell
  name="Stockroom"
  menu={[
    ['Products', ''],
    ['Orders', 'orders'],
    ['Customers', 'customers'],
  ]}
>
  {#if page === 'orders' && data.orders[key]}
    <Order number={key} order={data.orders[key]} />
  {:else if page === 'orders'}
    <Orders orders={data.orders} perPage={lostSaves ? OFFICE_ROWS : 6} {lostSaves} />
  {:else if page === 'customers'}
    <h1>Customers</h1>
    <Table columns={['Name', 'City', 'Tier']} rows={Object.entries(data.customers)}>
      {#snippet cells(name, customer)}
        <td><b>{name}</b></td>
        <td>{customer.city}</td>
        <td>
          <select
            aria-label="Tier of {name}"
            bind:value={
              () => customer.tier,
              (tier) => ([customer.tier, visit.notice] = [tier, `${name} is now ${tier}.`])
            }
          >
            {#each TIERS as tier (tier)}<option>{tier}</option>{/each}
          </select>
        </td>
      {/snippet}
    </Table>
  {:else}
    <Products products={data.products} />
  {/if}
</Shell>
