<script lang="ts">
  import type { Snippet } from 'svelte';
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import { type Failure } from '../../report/causes.ts';
  import { describeCure } from '../../report/cures.ts';
  import { describeNoReturn, titleOf } from '../../report/describe-no-return.ts';
  import type { NoReturn } from '../../run/no-return.ts';

  interface Props {
    failure: Failure;
    /** Whether the diagnosis blames a step. */
    blames: boolean;
    noReturn?: NoReturn;
    /** Shows the episode as far as a step. */
    seek(step: number): void;
    children?: Snippet;
  }

  const { failure, blames, noReturn, seek, children }: Props = $props();

  const { cause, step, text, cure } = $derived(failure);
</script>

<section class="notice warn stack tight" aria-label="Why it failed">
  <p>
    <strong>{CAUSE_TITLES[cause]}.</strong>
    {text}
    {#if blames}<button class="tab" onclick={() => seek(step)}>Show step {step}</button>{/if}
  </p>
  {#if noReturn}
    <p>
      <strong>{titleOf(noReturn)}.</strong>
      {describeNoReturn(noReturn)}
      {#if !blames || noReturn.step !== step}
        <button class="tab" onclick={() => seek(noReturn.step)}>Show step {noReturn.step}</button>
      {/if}
    </p>
  {/if}
  {#if cure}<p>{describeCure(cure)}</p>{/if}
  {@render children?.()}
</section>
