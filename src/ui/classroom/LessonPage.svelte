<script lang="ts">
  import { onDestroy } from 'svelte';
  import { LESSONS } from '../../../fixtures/lessons.ts';
  import { exerciseFor } from '../../classroom/lesson.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import BeTheModel from './BeTheModel.svelte';
  import { loadExample } from './examples.ts';
  import Heading from './Heading.svelte';
  import { keep, lessonsDone } from './memory.ts';
  import PlayExercise from './PlayExercise.svelte';
  import Quiz from './Quiz.svelte';
  import Sampling from './Sampling.svelte';
  import WatchExample from './WatchExample.svelte';

  const { parts }: { parts: string[] } = $props();

  const index = $derived(LESSONS.findIndex(({ id }) => id === parts[0]));
  const [lesson, next] = $derived(index < 0 ? [] : LESSONS.slice(index));
  const number = $derived(Number(parts[1] ?? 1));
  const page = $derived(lesson?.pages[number - 1]);

  const leaving = new AbortController();
  const { signal } = leaving;
  onDestroy(() => leaving.abort());
</script>

{#if lesson && page}
  {const { activity } = $derived(page)}
  <Heading title={lesson.title}>
    lesson {index + 1} of {LESSONS.length}, page {number} of {lesson.pages.length}
  </Heading>
  <div class="text stack tight">
    {#each page.text as paragraph (paragraph)}<p>{paragraph}</p>{/each}
    {#if page.code}<pre class="notice">{page.code}</pre>{/if}
  </div>

  <div class="activity stack">
    {#if activity.kind === 'sample'}
      <Sampling tasks={activity.tasks} />
    {:else if activity.kind === 'code'}
      {#await import('./CodeExercise.svelte')}
        <Loading text="Loading the editor" />
      {:then { default: CodeExercise }}
        <CodeExercise {activity} />
      {:catch error}
        <Problem {error} />
      {/await}
    {:else if activity.kind === 'model'}
      {#await exerciseFor(activity.scene) then exercise}
        <BeTheModel name="{lesson.id}.{number}" {activity} {exercise} />
      {:catch error}
        <Problem {error} />
      {/await}
    {:else if activity.kind === 'play'}
      {#await exerciseFor(activity.scene) then exercise}
        <PlayExercise name="{lesson.id}.{number}" {exercise} revealed={activity.revealed} />
      {:catch error}
        <Problem {error} />
      {/await}
    {:else}
      {const { tag, against } = $derived(activity)}
      {#await Promise.all( [loadExample(tag, signal), against ? loadExample(against, signal) : undefined] ) then [example, earlier]}
        <WatchExample {example} against={earlier?.episode} />
      {:catch error}
        <Problem {error} />
      {/await}
    {/if}
  </div>

  {#if page.quiz}<Quiz quiz={page.quiz} />{/if}
  <nav class="row" aria-label="Lesson">
    {#if number > 1}<a class="button" href={href.classroom('lesson', lesson.id, String(number - 1))}>
        Back
      </a>{/if}
    {#if number < lesson.pages.length}
      <a class="button primary" href={href.classroom('lesson', lesson.id, String(number + 1))}>Next</a>
    {:else}
      <a
        class="button primary"
        href={next ? href.classroom('lesson', next.id) : href.classroom()}
        onclick={() => keep('lessons', [...new Set([...lessonsDone(), lesson.id])])}
      >
        {next ? 'Next lesson' : 'Finish'}
      </a>
    {/if}
  </nav>
{:else}
  <Heading title="There is no such lesson" />
{/if}

<style>
  .text {
    max-width: 52rem;
  }
  .activity {
    --above: 20rem;
  }
</style>
