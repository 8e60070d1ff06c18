<script lang="ts">
  import type { LostSaves, StateOf } from '../../data.ts';
  import Choice from '../Choice.svelte';
  import Link from '../Link.svelte';
  import Shell from '../Shell.svelte';
  import Table from '../Table.svelte';
  import { visit } from '../visit.svelte.ts';
  import Book from './Book.svelte';
  import Passengers from './Passengers.svelte';
  import Trip from './Trip.svelte';

  /** Only the office has `lostSaves`. */
  const { data, lostSaves }: { data: StateOf<'travel'>; lostSaves?: LostSaves } = $props();

  const UNSET = 'Choose';

  const { page, key } = $derived(visit.place);
  const flights = $derived(Object.entries(data.flights));
  const query = $state({ from: UNSET, to: UNSET, date: UNSET });
  let searched = $state<typeof query>();
  let tripsPage = $state(0);
  let topic = $state<string>();

  const found = $derived(
    flights.filter(
      ([, { from, to, date }]) => from === searched?.from && to === searched.to && date === searched.date,
    ),
  );

  function optionsOf(field: keyof typeof query): string[] {
    return [UNSET, ...new Set(flights.map(([, flight]) => flight[field]).sort())];
  }
</script>

<Shell
  name="Skylark"
  menu={[
    ['Flights', ''],
    ['My trips', 'trips'],
    ['Help', 'help'],
  ]}
>
  {#if page === 'book'}
    <Book {data} number={key} />
  {:else if page === 'trips' && data.bookings[key]}
    <Trip
      reference={key}
      booking={data.bookings[key]}
      flight={data.flights[data.bookings[key].flight]}
      {lostSaves}
    />
  {:else if page === 'trips' && lostSaves}
    <Passengers bookings={data.bookings} bind:page={tripsPage} />
  {:else if page === 'trips'}
    <h1>My trips</h1>
    <Table
      columns={['Booking', 'Flight', 'From', 'To', 'Date', 'Status']}
      rows={Object.entries(data.bookings)}
    >
      {#snippet cells(reference, { flight, cancelled })}
        <td><Link text={reference} page="trips" key={reference} /></td>
        <td>{flight}</td>
        <td>{data.flights[flight]?.from}</td>
        <td>{data.flights[flight]?.to}</td>
        <td>{data.flights[flight]?.date}</td>
        <td><span class={['chip', { off: cancelled }]}>{cancelled ? 'Cancelled' : 'Confirmed'}</span></td>
      {/snippet}
    </Table>
  {:else if page === 'help'}
    <h1>Help</h1>
    {#each Object.entries(data.help) as [name, text] (name)}
      <section class="panel">
        <button
          class="fold"
          aria-expanded={topic === name}
          onclick={() => (topic = topic === name ? undefined : name)}
        >
          {name}
        </button>
        <p hidden={topic !== name}>{text}</p>
      </section>
    {/each}
  {:else}
    <form class="hero" onsubmit={() => (searched = { ...query })}>
      <h1>Find a flight</h1>
      <div class="bar">
        <Choice label="From" options={optionsOf('from')} bind:value={query.from} />
        <Choice label="To" options={optionsOf('to')} bind:value={query.to} />
        <Choice label="Date" options={optionsOf('date')} bind:value={query.date} />
        <button class="primary">Search</button>
      </div>
    </form>
    {#if searched && Object.values(searched).includes(UNSET)}
      <p role="alert">Choose where from, where to and a date.</p>
    {:else if searched}
      <h2>{searched.from} to {searched.to}, {searched.date}</h2>
      <Table columns={['Flight', 'Departs', 'Stops', 'Price', '']} rows={found}>
        {#snippet cells(number, { departs, stops, price, soldOut })}
          <td>{number}</td>
          <td><b>{departs}</b></td>
          <td><span class={['chip', { off: stops > 0 }]}>{stops > 0 ? `${stops} stop` : 'Direct'}</span></td>
          <td><b>{soldOut ? 'Sold out' : `$${price}`}</b></td>
          <td class="slim">
            <button aria-label="Book {number}" disabled={soldOut} onclick={() => visit.go('book', number)}>
              Book
            </button>
          </td>
        {/snippet}
      </Table>
    {/if}
  {/if}
</Shell>
