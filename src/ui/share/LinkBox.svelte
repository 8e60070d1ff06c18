<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { addressSpace } from '../../models/address.ts';
  import QrCode from './QrCode.svelte';

  /** Shows a link to one of the page's addresses, ready to be copied or scanned. */
  const { address, label = 'Copy' }: { address: string; label?: string } = $props();

  /** Longer links get no QR code, because a denser code is hard to scan from a screen. */
  const MAX_QR_LENGTH = 1500;
  const SAFE_LENGTH = 2000;

  const link = $derived(location.origin + location.pathname + address);
  let field: HTMLInputElement;
  let copied = $state<{ link: string; note: string }>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      copied = { link, note: 'Copied.' };
    } catch {
      field.select();
      copied = { link, note: 'The browser did not allow copying. The link is selected: press Ctrl+C.' };
    }
  }
</script>

<div class="stack tight">
  <div class="line">
    <input readonly aria-label="Link" value={link} bind:this={field} onfocus={() => field.select()} />
    <button type="button" class="primary" onclick={copy}>{label}</button>
  </div>
  <p class="hint" role="status">{copied?.link === link ? copied.note : ''}</p>
  <p class="hint">
    Everything is in the link itself, which has {count(link.length, 'character')}. Nothing is uploaded, and no
    key is in it.
    {#if link.length > SAFE_LENGTH}Some chat programs cut a link this long.{/if}
    {#if link.length > MAX_QR_LENGTH}It is too long for a QR code.{/if}
  </p>
  {#if addressSpace(location) === 'loopback'}
    <p class="notice warn">
      This page is served by your own computer, so others can open the link only if they run Benchtop too. For
      anyone else, make it on a hosted copy of the page.
    </p>
  {/if}
  {#if link.length <= MAX_QR_LENGTH}<QrCode text={link} />{/if}
</div>

<style>
  .line {
    display: flex;
    gap: 0.5rem;
  }
  button {
    flex: none;
  }
</style>
