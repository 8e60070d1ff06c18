<script lang="ts">
  import { openImage } from '../../engines/shell/linux/find.ts';
  import { MANIFEST_FILE, NOTICE_FILE, noticesOf, parseManifest } from '../../engines/shell/linux/image.ts';
  import Problem from '../parts/Problem.svelte';

  /** Shows the notices that came with an image. */
  const { address }: { address: string } = $props();

  const read = $derived(openImage(address));
  let open = $state(false);
  let shown = $state(NOTICE_FILE);
</script>

<details bind:open>
  <summary>Its licences and source code</summary>
  {#if open}
    {#await read(MANIFEST_FILE).then(parseManifest) then manifest}
      <label class="field">
        <span>Notice</span>
        <select bind:value={shown}>
          {#each new Set(noticesOf(manifest)) as name (name)}<option>{name}</option>{/each}
        </select>
      </label>
      {#await read(shown) then bytes}
        <pre>{new TextDecoder().decode(bytes)}</pre>
      {:catch error}
        <Problem {error} />
      {/await}
    {:catch error}
      <Problem {error} />
    {/await}
  {/if}
</details>

<style>
  pre {
    margin-top: 0.6rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
