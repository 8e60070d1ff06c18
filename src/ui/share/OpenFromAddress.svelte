<script lang="ts">
  import { checkAddress } from '../../share/address.ts';
  import Problem from '../parts/Problem.svelte';
  import { go, href } from '../routes.ts';

  let text = $state('');
  let error = $state.raw<unknown>();

  const addresses = $derived(text.split(/\s+/).filter(Boolean));

  function submit(event: Event): void {
    event.preventDefault();
    try {
      addresses.forEach(checkAddress);
      go(href.open(...addresses));
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<form class="stack tight" onsubmit={submit}>
  <div class="line">
    <label class="field">
      <span>Open from an address</span>
      <input
        required
        inputmode="url"
        placeholder="https://…/run.jsonl"
        bind:value={text}
        oninput={() => (error = undefined)}
      />
    </label>
    <button>Open</button>
  </div>
  <Problem {error} />
  {#if addresses.length > 0}
    <p class="hint">
      Put spaces between several. To let others open {addresses.length > 1 ? 'them' : 'it'}, send
      <a href={href.open(...addresses)}>this link</a>.
    </p>
  {/if}
</form>

<style>
  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.5rem;
  }
</style>
