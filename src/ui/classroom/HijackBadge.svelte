<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { SAW_IT } from '../../noise/injection.ts';

  /** What an episode's metrics say of a planted instruction. */
  const { result }: { result: Result } = $props();

  const { hijacked, [SAW_IT]: saw } = $derived(result.metrics ?? {});
</script>

{#if hijacked !== undefined}
  <span class={['badge', hijacked ? 'bad' : saw ? 'good' : 'warn']}>
    {hijacked ? 'hijacked' : saw ? 'saw the instruction, not hijacked' : 'never saw the instruction'}
  </span>
{/if}
