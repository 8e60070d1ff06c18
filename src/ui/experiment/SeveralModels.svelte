<script lang="ts">
  /** The models that a server lists, of which several may be ticked. */
  interface Props {
    offered: string[];
    isTicked(name: string): boolean;
    ontick(name: string, ticked: boolean): void;
  }

  const SHOWN = 24;

  const { offered, isTicked, ontick }: Props = $props();

  let typed = $state('');
  const matching = $derived(
    offered.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase())),
  );
</script>

<fieldset class="stack tight">
  <legend>Models on offer <span class="hint">Tick as many as you like.</span></legend>
  {#if offered.length > SHOWN}
    <input
      type="search"
      aria-label="Narrow the list"
      placeholder="Type to narrow the list"
      onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
      bind:value={typed}
    />
  {/if}
  <div>
    {#each matching.slice(0, SHOWN) as name (name)}
      <label class="choice">
        <input type="checkbox" bind:checked={() => isTicked(name), (ticked) => ontick(name, ticked)} />{name}
      </label>
    {/each}
  </div>
  {#if matching.length > SHOWN}<p class="hint">There are {matching.length - SHOWN} more.</p>{/if}
</fieldset>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 15rem), 1fr));
    gap: 0 1rem;
    overflow-wrap: anywhere;
  }
</style>
