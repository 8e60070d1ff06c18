<script lang="ts">
  import type { RetailScene } from '../scene.ts';

  const { review }: { review: NonNullable<RetailScene['review']> } = $props();

  const VERDICTS = { right: 'right', untouched: 'left undone', needless: 'not asked for', wrong: 'wrong' };
</script>

<ul class="stack tight" aria-label="What the grader found">
  {#each review.findings as { title, verdict, differences, isNew } (title)}
    <li>
      <span class={['badge', verdict === 'right' ? 'good' : 'bad']}>{VERDICTS[verdict]}</span>
      {title}
      {#each isNew && verdict === 'needless' ? [] : differences as { label, other } (label)}
        <p class="hint">{label} should be {other || 'absent'}</p>
      {/each}
    </li>
  {:else}
    <li><span class="badge good">right</span> No record needed a change.</li>
  {/each}
  {#each review.checks as { text, met, reason }, index (index)}
    <li>
      <span class={['badge', met ? 'good' : 'bad']}>{met ? 'met' : 'not met'}</span>
      {text}
      {#if reason}<p class="hint">{reason}</p>{/if}
    </li>
  {/each}
</ul>
{#if review.scenario}
  <details>
    <summary>What the customer was told to want</summary>
    <pre>{review.scenario.replaceAll('\t', '')}</pre>
  </details>
{/if}

<style>
  ul {
    flex: none;
    padding: 0 0 0.6rem;
    border-bottom: 1px solid var(--line);
    font-size: 0.9rem;
    list-style: none;
  }
</style>
