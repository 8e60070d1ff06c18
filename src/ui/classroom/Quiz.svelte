<script lang="ts">
  import type { Quiz } from '../../classroom/lesson.ts';
  import { Random } from '../../core/random.ts';

  const { quiz }: { quiz: Quiz } = $props();

  const choices = $derived(new Random(quiz.question).shuffle([quiz.right, ...quiz.wrong]));
  let chosen = $state<number>();
  const choice = $derived(choices[chosen ?? -1]);
</script>

<div class="card stack tight">
  <fieldset>
    <legend>{quiz.question}</legend>
    {#each choices as [answer], index (answer)}
      <label class="choice">
        <input type="radio" name="quiz" value={index} bind:group={chosen} />{answer}
      </label>
    {/each}
  </fieldset>
  <div role="status">
    {#if choice}
      {const right = $derived(choice === quiz.right)}
      <p class={['notice', right ? 'good' : 'warn']}>
        <strong>{right ? 'Right.' : 'Not quite.'}</strong>
        {choice[1]}
      </p>
    {/if}
  </div>
</div>
