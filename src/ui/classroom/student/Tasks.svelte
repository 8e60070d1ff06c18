<script lang="ts">
  import { untrack } from 'svelte';
  import { starterFor } from '../../../classroom/starter.ts';
  import { bestScore, canGoOn } from '../../../classroom/work.ts';
  import { count } from '../../../lib/words.ts';
  import { findManifest } from '../../../envs/registry.ts';
  import type { Job } from '../../../run/job.ts';
  import type { Secrets } from '../../../run/runner.ts';
  import { redact } from '../../../share/redact.ts';
  import { kept } from '../../kept.svelte.ts';
  import { judge } from '../../judge.ts';
  import Problem from '../../parts/Problem.svelte';
  import type { Sitting } from '../sitting.svelte.ts';
  import SittingView from '../SittingView.svelte';
  import type { Desk } from './desk.svelte.ts';
  import EditAgent from './EditAgent.svelte';
  import { NO_MODEL, studentFormSchema } from './form.ts';

  const { desk, jobs }: { desk: Desk; jobs: Job[] } = $props();

  const { assignment } = $derived(desk);
  const byModel = $derived(assignment.player === 'model');
  const byHand = $derived(assignment.player === 'student');
  const form = untrack(() => {
    const edits = structuredClone(desk.work.attempts.at(-1)?.edits ?? {});
    if (assignment.editable.includes('code')) edits.code ??= starterFor(assignment, jobs);
    const blank = { task: 0, choice: { spec: NO_MODEL }, edits };
    return kept(`classroom.edits.${desk.key}`, studentFormSchema, blank, (typed) => ({
      ...typed,
      choice: redact(typed.choice),
    }));
  });
  const { task } = $derived(form);
  let sitting = $state.raw<Sitting>();
  let error = $state.raw<unknown>();
  let choice = $state.raw(untrack(() => assignment.model ?? $state.snapshot(form.choice)));
  let secrets = $state.raw<Secrets>({});

  const job = $derived(jobs[task]);
  const attempts = $derived(desk.attemptsAt(task));
  const left = $derived(desk.attemptsLeft(task));
  const unfinished = $derived(job !== undefined && attempts.some((attempt) => canGoOn(attempt, job)));
  const outdated = $derived(!unfinished && attempts.at(-1) !== undefined && !attempts.at(-1)?.ending);
  const best = $derived(bestScore(attempts));
  const verbs = $derived({
    student: attempts.length > 0 ? 'Try again' : 'Start',
    model: 'Let the model play',
    code: 'Run the code',
  });
  const verb = $derived(unfinished ? 'Go on' : verbs[assignment.player]);
  /** The button keeps its words during play, so that Stop does not slide under the pointer. */
  let pressed = $state('');

  function start(event: Event): void {
    event.preventDefault();
    if (!job || left < 1 || sitting?.playing) return;
    pressed = verb;
    try {
      sitting = desk.sit(task, job, $state.snapshot(form.edits), byModel ? { choice, secrets } : undefined);
      error = undefined;
    } catch (thrown) {
      error = thrown;
    }
  }

  function turnTo(index: number): void {
    if (index !== task) [form.task, sitting] = [index, undefined];
  }
</script>

<div class="row tight" role="group" aria-label="Tasks">
  {#each jobs.keys() as index (index)}
    {const score = $derived(bestScore(desk.attemptsAt(index)))}
    <button class="tab" aria-pressed={index === task} onclick={() => turnTo(index)}>
      Task {index + 1}
      {#if score !== undefined}<span class="badge {judge({ score }).tone}">{judge({ score }).word}</span>{/if}
    </button>
  {/each}
</div>

{#if !byHand || !sitting?.playing}
  <form class="card stack" onsubmit={start}>
    {#if job}
      <div>
        <p><strong>{job.task.title}</strong></p>
        <p class="hint">{findManifest(job.env).title}. {findManifest(job.env).summary}</p>
      </div>
      {#if byModel}
        {#if assignment.model}<h2 class="shared">The class's model</h2>{/if}
        {#await import('../../models/ModelPicker.svelte') then { default: ModelPicker }}
          <ModelPicker
            bind:choice={() => choice, (chosen) => (form.choice = choice = chosen)}
            bind:secrets
            fixed={assignment.model !== undefined}
          />
        {/await}
      {/if}
      <EditAgent
        {job}
        editable={assignment.editable}
        hasModel={byModel}
        run={sitting}
        bind:edits={form.edits}
      />
    {/if}
    <Problem {error} />
    <div class="row">
      {#if left > 0}
        <button class={{ primary: best !== 1 }} disabled={sitting?.playing}>
          {sitting?.playing ? pressed : verb}
        </button>
      {/if}
      {#if sitting?.playing}
        <button type="button" onclick={() => sitting?.stop()}>{byModel ? 'Pause' : 'Stop'}</button>
      {:else if best !== undefined && task + 1 < jobs.length}
        <button type="button" class={{ primary: best === 1 || left < 1 }} onclick={() => turnTo(task + 1)}>
          Next task
        </button>
      {/if}
      <span class="hint">
        {left === Infinity ? 'Try as often as you like' : `${count(Math.max(0, left), 'attempt')} left`}. The
        best one counts.
        {#if outdated}This task has changed since you began it, so it starts afresh. That costs no attempt.{/if}
        {#if unfinished && byModel && !sitting?.playing}Edits apply from the next attempt.{/if}
      </span>
    </div>
  </form>
{/if}

{#if sitting}
  <SittingView {sitting} concealed --above="16rem" />
{/if}

<style>
  .shared {
    margin-bottom: -0.7rem;
    font-size: 1em;
  }
</style>
