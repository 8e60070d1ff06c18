<script lang="ts">
  import { countMet, type Wish } from '../grader/reward.ts';
  import Picture from './Picture.svelte';
  import type { Purchase } from '../scene.ts';

  const { purchase }: { purchase: Purchase } = $props();
  const { listing, chosen, price, reward } = $derived(purchase);

  const TYPES: Record<number, string> = {
    1: 'the right type',
    0.5: 'a loosely related type',
    0.1: 'hardly the same type',
    0: 'another type',
  };

  const parts = $derived<[string, Wish[]][]>([
    ['Attributes', reward.attributes],
    ['Options', reward.options],
    ['Price', [reward.price]],
  ]);
  const wishes = $derived(parts.flatMap(([, wishes]) => wishes));
</script>

{#snippet mark({ text, met }: Wish)}
  <span class={['badge', met ? 'good' : 'bad']}>
    <span role="img" aria-label={met ? 'Met:' : 'Missed:'}>{met ? '✓' : '✗'}</span>
    {text}
  </span>
{/snippet}

<div class="order">
  <Picture {listing} {chosen} />
  <div>
    <h3>Order placed</h3>
    <p>{listing.name}</p>
    <p class="hint">{[listing.asin, ...chosen, `$${price.toFixed(2)}`].join(' · ')}</p>
  </div>
</div>
<table aria-label="The reward in parts">
  <tbody>
    {#each parts.filter(([, { length }]) => length > 0) as [name, part] (name)}
      <tr>
        <th scope="row">{name}</th>
        <td>
          <div class="row tight">
            {#each part as wish, index (index)}{@render mark(wish)}{/each}
          </div>
        </td>
        <td class="sum">{countMet(part)} of {part.length}</td>
      </tr>
    {/each}
    <tr>
      <th scope="row">Type</th>
      <td>{@render mark({ text: TYPES[reward.type.factor] ?? '', met: reward.type.factor === 1 })}</td>
      <td class="sum">× {reward.type.factor}</td>
    </tr>
    <tr>
      <th scope="row">Reward</th>
      <td class="hint">{countMet(wishes)} ÷ {wishes.length} × {reward.type.factor}</td>
      <td class="sum"><strong>{reward.total.toFixed(2)}</strong></td>
    </tr>
  </tbody>
</table>

<style>
  .order {
    display: grid;
    grid-template-columns: 5rem minmax(0, 1fr);
    align-items: center;
    gap: 0.8rem;
  }
  th,
  td {
    padding-inline: 0.3rem;
    vertical-align: middle;
  }
  th {
    font-size: 0.875rem;
  }
  .badge {
    white-space: normal;
  }
  .sum {
    text-align: right;
    white-space: nowrap;
  }
</style>
