<script lang="ts">
  import { shorten } from '../../../lib/words.ts';
  import type { Step } from '../../../core/episode.ts';
  import { argumentValues, type Call } from '../../../core/tool.ts';
  import { answerTool, call, READ_ONLY, TOOLS } from '../tools.ts';
  import { hitsIn } from '../world/web/hits.ts';
  import Scroller from './Scroller.svelte';

  interface Props {
    step: Step;
    /**
     * Whether the page is drawn below. If so, a single result is not shown in full, because it would repeat the
     * page.
     */
    brief: boolean;
    play?: (call: Call) => void;
  }

  const { step, brief, play }: Props = $props();

  const cards = $derived(
    step.action.calls
      .filter(({ tool }) => tool !== answerTool.name)
      .map((made, index) => {
        const { text = '', images = [] } = step.turn.observations?.[index] ?? {};
        const { code, command, code_type: language } = (made.args ?? {}) as Record<string, unknown>;
        const source = code ?? command;
        const output = text.replace(/^\[\d+\] \w+\n/, '');
        const values = typeof source === 'string' ? [language ?? ''] : (argumentValues(made) ?? []);
        return {
          tool: shorten(TOOLS.find(({ name }) => name === made.tool)?.label ?? made.tool, 40),
          detail: shorten(
            values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(' · '),
            160,
          ),
          source: typeof source === 'string' ? source : undefined,
          output,
          images: images.filter((url) => url.startsWith('data:image/')),
          hits: made.tool.startsWith('search_') ? hitsIn(output) : [],
          failed: output.startsWith('Error'),
        };
      }),
  );
  const together = $derived(
    cards.length > 1 && step.action.calls.every(({ tool }) => READ_ONLY.includes(tool)),
  );
</script>

<section class="stack tight" aria-label="Latest calls">
  <h3>
    {cards.length === 1 ? 'Latest call' : `${cards.length} calls, ${together ? 'in parallel' : 'in order'}`}
  </h3>
  <div class="calls">
    {#each cards as { tool, detail, source, output, images, hits, failed }, index (index)}
      <div class="call stack tight">
        <p>
          <span class={['badge', failed ? 'bad' : 'accent']}>{tool}</span> <span class="hint">{detail}</span>
        </p>
        {#if source !== undefined}<Scroller label="Code of call {index + 1}" sunken>
            <pre>{source}</pre>
          </Scroller>{/if}
        {#if hits.length > 0}
          <Scroller label="Hits of call {index + 1}">
            {#each hits as { title, url, snippet }, rank (rank)}
              <p class="hit">
                {#if play}<button onclick={() => play(call('browser_visit_page', { url }))}>
                    {title}
                  </button>{:else}<strong>{title}</strong>{/if}
                <span class="hint">{url}</span><br />{snippet}
              </p>
            {/each}
          </Scroller>
        {:else if failed || !brief || (together && cards.length > 1)}
          <Scroller label="Result of call {index + 1}"><pre>{shorten(output, 3000)}</pre></Scroller>
        {/if}
        {#if images.length > 0}
          <div class="row tight">
            {#each images as src, at (at)}<img {src} alt="What the model was shown, {at + 1}" />{/each}
          </div>
        {/if}
      </div>
    {/each}
  </div>
</section>

<style>
  section {
    flex: none;
  }
  .calls {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 10rem), 1fr));
    gap: 0.5rem;
  }
  .call {
    padding: 0.5rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .badge {
    white-space: normal;
  }
  pre {
    font-size: 0.78rem;
  }
  .hit {
    margin: 0.15rem 0.15rem 0.5rem;
    font-size: 0.875rem;
  }
  .hit button {
    min-height: 1.7rem;
    padding-block: 0;
  }
  img {
    max-width: min(100%, 9rem);
  }
</style>
