<script lang="ts">
  import type { Diagnosis } from '../../envs/kit/diagnosis.ts';
  import { CAUSE_TITLES } from '../../report/causes.ts';

  /** An episode's diagnosis. `seek` shows the episode as far as a step, if the diagnosis blames one. */
  const { diagnosis, seek }: { diagnosis: Diagnosis; seek?(step: number): void } = $props();

  const { cause, step, text } = $derived(diagnosis);
</script>

<section class="notice warn stack tight" aria-label="Why it failed">
  <p>
    <strong>{CAUSE_TITLES[cause]}.</strong>
    {text}
    {#if seek}
      <button class="tab" onclick={() => seek(step)}>Show step {step}</button>
    {/if}
  </p>
</section>
