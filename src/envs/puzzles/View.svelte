<script lang="ts">
  import type { ViewProps } from '../kit/view.ts';
  import { keysOf, type PuzzleScene, type Round } from './scene.ts';

  const { scene, steps, send, typed }: ViewProps<PuzzleScene> = $props();

  const LABELS: Record<Round['verdict'], [word: string, tone: string]> = {
    yes: ['Yes', 'good'],
    no: ['No', 'bad'],
    irrelevant: ['Neither', ''],
    unknown: ['Not understood', 'warn'],
    refused: ['Refused', 'warn'],
  };

  const rounds = $derived(steps.flatMap(({ turn }) => (turn.scene as PuzzleScene | undefined)?.round ?? []));
  const foundIn = $derived(
    scene.keys.map((_, key) => rounds.findIndex((round) => keysOf(round).includes(key)) + 1),
  );

  const question = $derived(typed?.get('question') ?? '');

  function ask(event: Event): void {
    event.preventDefault();
    send?.({ tool: 'ask', args: { question } });
    typed?.delete('question');
  }
</script>

<p class="story">{scene.story}</p>

<ol class="keys" aria-label="Key points">
  {#each scene.keys as point, key (key)}
    <li class={{ lit: foundIn[key] }}>
      <span class="lamp" aria-hidden="true">{key + 1}</span>
      <span>
        {point ?? 'Not found yet'}
        {#if point}<span class="hint">{foundIn[key] ? `question ${foundIn[key]}` : 'missed'}</span>{/if}
      </span>
    </li>
  {/each}
</ol>

{#if scene.truth}<p class="notice accent"><strong>The truth.</strong> {scene.truth}</p>{/if}

{#if send}
  <form class="ask" onsubmit={ask}>
    <input
      aria-label="Your question to the host"
      placeholder="Ask a yes-or-no question"
      required
      bind:value={() => question, (text) => typed?.set('question', text)}
    />
    <button class="primary">Ask the host</button>
  </form>
{/if}

<ol class="rounds" aria-label="Questions, newest first" reversed>
  {#each rounds.toReversed() as round, index (rounds.length - index)}
    {const { question, verdict } = $derived(round)}
    {const points = $derived(keysOf(round).map((key) => key + 1))}
    <li class={{ hit: points.length > 0 }}>
      <span class="hint">{rounds.length - index}</span>
      <span class="question">{question}</span>
      <span class="badge {LABELS[verdict][1]}">
        {LABELS[verdict][0]}{points.length > 0
          ? `, key point${points.length > 1 ? 's' : ''} ${points.join(', ')}`
          : ''}
      </span>
    </li>
  {/each}
</ol>

<style>
  .story {
    padding-left: 0.9rem;
    border-left: 3px solid var(--accent);
    font:
      1.2rem / 1.45 Georgia,
      'Noto Serif',
      serif;
  }
  ol {
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.6rem;
  }
  .keys {
    display: grid;
    gap: 0.35rem;
    margin-block: 0.3rem;
    color: var(--muted);
  }
  .lamp {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.9rem;
    height: 1.9rem;
    border: 2px dashed var(--field-line);
    border-radius: 50%;
    font-weight: 700;
    transition:
      background 0.5s,
      box-shadow 0.5s;
  }
  .lit {
    color: var(--text);
    font-weight: 600;
  }
  .lit .lamp {
    border: 2px solid #d9a21b;
    background: #ffd75e;
    box-shadow: 0 0 0.8rem #ffd75eaa;
    color: #3d2c00;
  }
  .ask {
    display: flex;
    gap: 0.5rem;
  }
  .ask button {
    flex: none;
  }
  .rounds li {
    padding-block: 0.35rem;
    border-top: 1px solid var(--line);
  }
  .question {
    flex: 1;
    min-width: 0;
  }
  .hit {
    font-weight: 600;
  }
</style>
