<script lang="ts">
  import { money } from '../grader/fields.ts';
  import { describeOptions, type SeenProduct } from '../tools/seen.ts';

  const { product }: { product: SeenProduct } = $props();

  const variants = $derived(
    Object.values(product.variants).sort(
      (a, b) => Number(b.available) - Number(a.available) || a.price - b.price,
    ),
  );
</script>

<article aria-label="Product {product.name}">
  <h4>{product.name} <span class="hint">product {product.product_id}</span></h4>
  <table class="compact">
    <thead><tr><th>Options</th><th>Item</th><th class="number">Price</th></tr></thead>
    <tbody>
      {#each variants as variant (variant.item_id)}
        <tr>
          <td>
            {describeOptions(variant)}
            {#if !variant.available}<span class="badge">sold out</span>{/if}
          </td>
          <td>{variant.item_id}</td>
          <td class="number">{money(variant.price)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</article>

<style>
  article {
    padding: 0.55rem 0.2rem 0.2rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  h4 {
    margin: 0 0.5rem;
  }
  table {
    font-size: 0.82rem;
  }
</style>
