<script lang="ts">
  import { untrack } from 'svelte';
  import { recallKey, storeKey } from './stored-keys.ts';

  interface Props {
    key?: string;
    address: string;
    needed: boolean;
  }

  let { key = $bindable(), address, needed }: Props = $props();

  let kept = $state(false);
  /** The address that the key in the field came with, unless it was typed just now. */
  let owner = untrack(() => (key ? address : undefined));

  $effect(() => {
    const stored = recallKey(address);
    untrack(() => {
      if (!key || (owner !== undefined && owner !== address)) [key, owner] = [stored, stored && address];
      kept = stored !== undefined && stored === key;
    });
  });

  function change(typed: string | undefined, keep: boolean): void {
    if (kept || keep) storeKey(address, keep ? typed : undefined);
    [key, kept, owner] = [typed, keep, keep ? address : undefined];
  }
</script>

<div class="stack tight">
  <label class="field">
    <span>Key</span>
    <input
      type="password"
      autocomplete="off"
      placeholder={needed ? '' : 'if the server asks for one'}
      bind:value={() => key, (typed) => change(typed, kept)}
    />
  </label>
  {#if key}
    <label class="choice hint">
      <input type="checkbox" bind:checked={() => kept, (keep) => change(key, keep)} />
      Remember it in this browser, unencrypted, for this address only
    </label>
  {/if}
</div>
