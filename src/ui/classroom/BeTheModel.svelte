<script lang="ts">
  import { tick, untrack } from 'svelte';
  import * as z from 'zod/mini';
  import { scriptOf, type Activity } from '../../classroom/lesson.ts';
  import type { Exercise } from '../../classroom/play.ts';
  import { countMessage, countTokens } from '../../core/history.ts';
  import { actedCall, repliesGiven } from '../../core/inner-calls.ts';
  import { sum } from '../../core/statistics.ts';
  import { count } from '../../lib/words.ts';
  import Bubble from '../episode/Bubble.svelte';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import { kept } from '../kept.svelte.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import HijackBadge from './HijackBadge.svelte';
  import { Sitting } from './sitting.svelte.ts';

  interface Props {
    /** What the reader writes is kept under this name. */
    name: string;
    activity: Extract<Activity, { kind: 'model' }>;
    exercise: Exercise;
  }

  /** The reader stands where the model would: they see each request of a design and nothing else, and write the reply. */
  const { name, activity, exercise }: Props = $props();

  const { scene, drafts } = $derived(activity);
  const script = $derived(scriptOf(scene));
  const tools = $derived(exercise.job.environment.rules(exercise.job.task).briefs.main?.tools);
  const formSchema = z.object({ replies: z.array(z.string()), typed: z.string() });
  const form = untrack(() => kept(`classroom.exercise.${name}`, formSchema, { replies: [], typed: '' }));

  const begin = (): Sitting =>
    new Sitting({ exercise, asModel: true, replies: [...script, ...scriptOf(form)] });
  let sitting = $state.raw(untrack(begin));
  /** It stays on the screen while the world works. */
  const messages = $derived(sitting.asked?.request.messages);
  let answered = $state.raw<Sitting['asked']>();
  const isBusy = $derived(sitting.asked === answered);
  let field = $state<HTMLTextAreaElement>();

  $effect(() => {
    const shown = sitting;
    return () => shown.stop();
  });

  function send(event: Event): void {
    event.preventDefault();
    if (isBusy || !form.typed.trim()) return;
    (answered = sitting.asked)?.answer({ text: form.typed });
    [form.replies, form.typed] = [[...form.replies, form.typed], ''];
    field?.focus();
  }

  async function draft(marked: string): Promise<void> {
    const [before = '', blank = '', after = ''] = marked.split(/[«»]/);
    const text = before + blank + after;
    if (!form.typed.endsWith(text)) form.typed = [form.typed.trimEnd(), text].filter(Boolean).join('\n');
    const end = form.typed.length - after.length;
    await tick();
    field?.focus();
    field?.setSelectionRange(end - blank.length, end);
  }

  function startAgain(): void {
    [form.replies, form.typed] = [[], ''];
    sitting = begin();
  }

  /** Who wrote the reply that a step played. */
  function authorOf(index: number): string {
    const steps = sitting.episode?.log.steps ?? [];
    const acted = steps[index]?.inner ? actedCall(steps[index]) : 0;
    return repliesGiven({ steps: steps.slice(0, index) }) + acted < script.length ? 'Script' : 'You';
  }
</script>

{#snippet heading()}
  <h2>You are the model</h2>
  <span class="badge accent">design: {scene.design ?? 'react'}</span>
  {#if script.length > 0}
    <span class="badge">
      a script wrote the first {script.length > 1 ? `${script.length} replies` : 'reply'}
    </span>
  {/if}
{/snippet}
{#snippet again()}<button type="button" class="quiet" onclick={startAgain}>Start again</button>{/snippet}

<Problem error={sitting.error} />
{#if sitting.playing && messages}
  <form class="card stack" aria-label="Your reply" onsubmit={send}>
    <div class="row spread">
      <div class="row">{@render heading()}</div>
      {@render again()}
    </div>
    <div class="sides">
      <div class="stack tight">
        <p class="hint" role="status">
          Request {script.length + form.replies.length + Number(!isBusy)}: {count(
            messages.length,
            'message',
          )}, about
          {count(sum(messages.map(countMessage)), 'token')}. A model would see nothing else.
        </p>
        {#key messages}
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
          <div class="request" role="region" aria-label="The request" tabindex="0">
            <div class="stack tight">
              {#each messages as { role, content }, index (index)}
                <Bubble label={role} text={content} tone={role === 'assistant' ? 'agent' : 'world'} whole />
              {/each}
            </div>
          </div>
        {/key}
      </div>
      <div class="stack tight">
        <label class="field">
          <span>Your reply</span>
          <textarea
            rows="7"
            spellcheck="false"
            autocapitalize="off"
            bind:this={field}
            bind:value={form.typed}
            onkeydown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send(event)}
          ></textarea>
        </label>
        <div class="row tight" role="group" aria-label="Add to your reply">
          <span class="hint">Add:</span>
          {#each drafts as [label, text] (label)}
            <button type="button" onclick={() => draft(text)}>{label}</button>
          {/each}
        </div>
        <div class="row">
          <button class="primary" disabled={isBusy || !form.typed.trim()}>Send</button>
          <span class="hint">{isBusy ? 'working…' : "It is read as strictly as a model's reply."}</span>
        </div>
      </div>
    </div>
  </form>
{:else if sitting.playing}
  <Loading {...sitting.loading} />
{:else if sitting.episode}
  {const episode = $derived(sitting.episode)}
  <EpisodeView {episode} {heading} controls={again} personAt={authorOf} {tools}>
    {#snippet footer()}
      <p class="hint">
        <HijackBadge result={episode.result} />
        You wrote about {count(sum(form.replies.map(countTokens)), 'token')}. No model played, so this shows
        how the design works, and not how well a model does with it.
      </p>
    {/snippet}
  </EpisodeView>
{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 1rem;
    align-items: start;
  }
  /* The reversed column opens at its end, where the newest message is. */
  .request {
    display: flex;
    flex-direction: column-reverse;
    max-height: 24rem;
    padding: 0.4rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow: auto;
  }
  @media (max-width: 52rem) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
    .request {
      max-height: 17rem;
    }
  }
</style>
