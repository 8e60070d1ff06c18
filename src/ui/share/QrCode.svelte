<script lang="ts">
  import { encode } from 'uqr';

  const { text }: { text: string } = $props();

  const { data, size } = $derived(encode(text, { ecc: 'L', border: 4 }));
  const path = $derived(
    data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  );
</script>

<svg
  viewBox="0 0 {size} {size}"
  role="img"
  aria-label="QR code of the link"
  style:width="{Math.max(224, size * 4)}px"
>
  <rect width={size} height={size} fill="white" />
  <path d={path} fill="black" />
</svg>

<style>
  svg {
    align-self: center;
    max-width: 100%;
    shape-rendering: crispEdges;
  }
</style>
