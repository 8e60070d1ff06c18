<script lang="ts">
  import { asksForAgent, type Assignment } from '../../../classroom/assignment.ts';
  import type { GradedStudent } from '../../../classroom/gradebook.ts';
  import { count } from '../../../lib/words.ts';
  import { describeSettings } from '../../../core/settings.ts';
  import EpisodeView from '../../episode/EpisodeView.svelte';
  import Dialog from '../../share/Dialog.svelte';
  import { formatTime } from '../../times.ts';
  import StudentAgent from './StudentAgent.svelte';

  interface Props {
    assignment: Assignment;
    student: GradedStudent;
    /** The task to show first. Without it, the written answers are shown. */
    task?: number;
    onclose(): void;
  }

  const { assignment, student, task: first, onclose }: Props = $props();

  const { handIn, marks = [], file } = $derived(student);
  const byCode = $derived(assignment.player === 'code');
  let task = $derived(first ?? (assignment.questions.length > 0 ? undefined : 0));
  const mark = $derived(marks[task ?? -1]);
</script>

<Dialog title={handIn.name} {onclose} --dialog-width="76rem" --above="15rem">
  <div class="row tight" role="group" aria-label="Parts">
    {#if assignment.questions.length > 0}
      <button class="tab" aria-pressed={task === undefined} onclick={() => (task = undefined)}>
        Written answers
      </button>
    {/if}
    {#each marks.keys() as index (index)}
      <button class="tab" aria-pressed={task === index} onclick={() => (task = index)}>
        Task {index + 1}
      </button>
    {/each}
    <span class="hint">{file}, saved {formatTime(handIn.saved)}</span>
  </div>

  {#if task === undefined}
    {#each assignment.questions as question, index (index)}
      <div>
        <h3>{question}</h3>
        <p class="answer">{handIn.answers[index]?.trim() || '(no answer)'}</p>
      </div>
    {/each}
  {:else if mark?.attempt}
    {const attempt = $derived(mark.attempt)}
    {const { episode, flag, attempts } = $derived(mark)}
    {#if flag}<p class="notice warn">{flag}</p>{/if}
    {#if asksForAgent(assignment)}<StudentAgent {assignment} {marks} {mark} />{/if}
    {#each Object.entries(attempt.edits.instructions ?? {}) as [name, text] (name)}
      <details>
        <summary>The student's instructions</summary>
        <pre>{text}</pre>
      </details>
    {/each}
    {#if episode}
      {#key episode}
        <EpisodeView {episode} personAt={() => (attempt.model || byCode ? undefined : 'Student')}>
          {#snippet heading()}
            <h3>{attempt.model ?? (byCode ? "The student's code" : 'Played by hand')}</h3>
            <span class="hint">
              {[`best of ${count(attempts, 'attempt')}, replayed`, ...describeSettings(attempt.edits)].join(
                ' · ',
              )}
            </span>
          {/snippet}
        </EpisodeView>
      {/key}
    {:else}
      <p>It cannot be replayed here. These are its replies:</p>
      {#each attempt.replies as { text, calls = [] }, index (index)}
        <pre class="notice">{[text, ...calls.map((call) => `${call.name}(${call.arguments})`)]
            .join('\n')
            .trim()}</pre>
      {/each}
    {/if}
  {:else}
    <p>No attempt at this task was finished.</p>
  {/if}
</Dialog>

<style>
  .answer {
    white-space: pre-wrap;
  }
</style>
