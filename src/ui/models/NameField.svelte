<script lang="ts">
  /** A model's name, typed or picked from the names on offer. Typing narrows them. */
  interface Props {
    label: string;
    name: string;
    offered: string[];
    placeholder?: string;
  }

  const SHOWN = 8;

  let { label, name = $bindable(), offered, placeholder }: Props = $props();

  const matching = $derived(
    offered.includes(name) && offered.length <= SHOWN
      ? offered
      : offered.filter((each) => each.toLowerCase().includes(name.trim().toLowerCase())),
  );
</script>

<div class="stack tight">
  <label class="field">
    <span>{label}</span>
    <input required autocapitalize="off" spellcheck="false" {placeholder} bind:value={name} />
  </label>
  {#if offered.length > 0}
    <div class="row tight" role="group" aria-label="Models on offer">
      {#each matching.slice(0, SHOWN) as each (each)}
        <button type="button" class="tab" aria-pressed={each === name} onclick={() => (name = each)}>
          {each}
        </button>
      {:else}
        <span class="hint">
          None of the {offered.length} on offer has that name. Clear the field to see them.
        </span>
      {/each}
      {#if matching.length > SHOWN}<span class="hint">
          and {matching.length - SHOWN} more: type to narrow
        </span>{/if}
    </div>
  {/if}
</div>

<style>
  button.tab {
    border-color: var(--line);
    overflow-wrap: anywhere;
  }
</style>
