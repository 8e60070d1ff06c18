<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  /** A number that may be left empty. The placeholder says what then applies. */
  interface Props extends Pick<HTMLInputAttributes, 'min' | 'max' | 'step' | 'placeholder'> {
    label: string;
    hint?: string;
    value?: number;
  }

  let { label, hint, value = $bindable(), min = 1, ...rest }: Props = $props();
</script>

<label class="field">
  <span>{label}</span>
  <input type="number" {min} {...rest} bind:value={() => value, (typed) => (value = typed ?? undefined)} />
  {#if hint}<span class="hint">{hint}</span>{/if}
</label>
