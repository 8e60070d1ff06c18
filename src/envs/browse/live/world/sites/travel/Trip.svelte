<script lang="ts">
  import { untrack } from 'svelte';
  import { MEALS } from '../../choices.ts';
  import type { LostSaves, StateOf } from '../../data.ts';
  import Choice from '../Choice.svelte';
  import Dialog from '../Dialog.svelte';
  import { isSaved } from '../saves.ts';
  import { visit } from '../visit.svelte.ts';

  interface Props {
    reference: string;
    booking: StateOf<'travel'>['bookings'][string];
    flight?: StateOf<'travel'>['flights'][string];
    lostSaves?: LostSaves;
  }

  const { reference, booking, flight, lostSaves }: Props = $props();

  let meal = $state(untrack(() => booking.meal));
  let asking = $state(false);

  function save(): void {
    if (isSaved(lostSaves, reference)) booking.meal = meal;
    visit.notice = `The meal is now ${meal}.`;
  }

  function cancel(): void {
    [booking.cancelled, asking] = [true, false];
    visit.notice = `Booking ${reference} is cancelled.`;
  }
</script>

<h1>Booking {reference}</h1>
<section class="panel">
  <p><b>Flight {booking.flight}: {flight?.from} to {flight?.to}, {flight?.date} at {flight?.departs}</b></p>
  <p>
    Passenger: {booking.passenger}. Seat: {booking.seat}. Bags: {booking.bags}. Insurance: {booking.insurance
      ? 'yes'
      : 'no'}.
  </p>
  {#if booking.cancelled}
    <p class="muted">This booking has been cancelled.</p>
  {:else}
    <p class="muted">
      {booking.flexible
        ? `Flexible fare: ${reference} can be cancelled free of charge.`
        : `Saver fare: ${reference} cannot be cancelled.`}
    </p>
    <form class="bar" onsubmit={save}>
      <Choice label="Meal" options={MEALS} bind:value={meal} />
      <button class="primary">Save meal</button>
      <button type="button" disabled={!booking.flexible} onclick={() => (asking = true)}>
        Cancel booking
      </button>
    </form>
  {/if}
</section>

{#if asking}
  <Dialog title="Cancel {reference}?" action="Yes, cancel it" confirm={cancel} close={() => (asking = false)}>
    <p>This cannot be undone.</p>
  </Dialog>
{/if}
