<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { addressSpace } from '../../models/address.ts';
  import { embedSnippet } from '../../share/embed.ts';
  import CopyField from './CopyField.svelte';
  import QrCode from './QrCode.svelte';

  /** Shows a link to one of the page's addresses, ready to be copied or scanned. */
  interface Props {
    address: string;
    label?: string;
    /** For an episode, which can be embedded too: the title of its frame. */
    embedAs?: string;
  }

  const { address, label = 'Copy', embedAs }: Props = $props();

  /** Longer links get no QR code, because a denser code is hard to scan from a screen. */
  const MAX_QR_LENGTH = 1500;
  const SAFE_LENGTH = 2000;

  const link = $derived(location.origin + location.pathname + address);
  const player = $derived(new URL(`player.html${address}`, location.href).href);
</script>

<div class="stack tight">
  <CopyField name="Link" text={link} {label} primary />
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
  {#if embedAs}
    <details>
      <summary>Embed it in a blog or slides</summary>
      <div class="stack tight">
        <p class="hint">
          Paste this into a page's HTML. It shows <a href={player} target="_blank">a bare player</a>, which
          stores nothing. If a tool asks for an address, give it that of the player.
        </p>
        <CopyField name="Snippet" text={embedSnippet(player, embedAs)} label="Copy the snippet" />
      </div>
    </details>
  {/if}
  {#if link.length <= MAX_QR_LENGTH}<QrCode text={link} />{/if}
</div>
