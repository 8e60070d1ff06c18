<script lang="ts">
  import { OFFICE_ROWS } from '../../choices.ts';
  import type { StateOf } from '../../data.ts';
  import Link from '../Link.svelte';
  import Table from '../Table.svelte';

  let { bookings, page = $bindable() }: { bookings: StateOf<'travel'>['bookings']; page: number } = $props();

  const rows = $derived(Object.entries(bookings));
  const pages = $derived(Math.max(1, Math.ceil(rows.length / OFFICE_ROWS)));
</script>

<h1>My trips</h1>
<Table
  columns={['Booking', 'Passenger', 'Flight', 'Status']}
  rows={rows.slice(page * OFFICE_ROWS, (page + 1) * OFFICE_ROWS)}
>
  {#snippet cells(reference, { passenger, flight, cancelled })}
    <td><Link text={reference} page="trips" key={reference} /></td>
    <td>{passenger}</td>
    <td>{flight}</td>
    <td><span class={['chip', { off: cancelled }]}>{cancelled ? 'Cancelled' : 'Confirmed'}</span></td>
  {/snippet}
</Table>
<div class="bar">
  <p class="muted">Page {page + 1} of {pages}.</p>
  <button disabled={page === 0} onclick={() => page--}>Previous</button>
  <button disabled={page === pages - 1} onclick={() => page++}>Next</button>
</div>
