<script lang="ts">
  import { shorten } from '../../lib/words.ts';
  import type { Estimate } from '../../core/metrics.ts';
  import { percent } from '../../report/describe.ts';
  import { paperScores } from '../../report/paper.ts';
  import Chart, { type Draw } from '../parts/Chart.svelte';

  interface Props {
    /** An official test set, or `overall`. */
    pack: string;
    estimate: Estimate;
    /** Whose estimate it is. */
    name?: string;
  }

  const { pack, estimate, name = 'This run' }: Props = $props();

  let open = $state(false);
  const own = $derived(shorten(name, 22));
  const ROW_PX = 17;

  const published = $derived(paperScores(pack));
  const rows = $derived(
    [...published, { model: own, score: estimate.score ?? 0 }].sort((a, b) => b.score - a.score),
  );
  const format = (score: number): string => (pack === 'overall' ? score.toFixed(2) : percent(score));

  const draw: Draw = ({ barX, ruleY, text }) => ({
    marginLeft: 150,
    marginRight: 50,
    marginTop: 0,
    marginBottom: 0,
    x: { axis: null },
    y: { domain: rows.map(({ model }) => model), label: null, tickSize: 0 },
    marks: [
      barX(rows, {
        x: 'score',
        y: 'model',
        fill: ({ model }: { model: string }) => (model === own ? 'var(--accent)' : 'var(--line)'),
      }),
      ruleY(estimate.interval ? [own] : [], { x1: estimate.interval?.[0], x2: estimate.interval?.[1] }),
      text(rows, {
        x: ({ model, score }: (typeof rows)[number]) =>
          model === own ? (estimate.interval?.[1] ?? score) : score,
        y: 'model',
        text: ({ score }: { score: number }) => format(score),
        textAnchor: 'start',
        dx: 4,
      }),
    ],
  });
</script>

{#if published.length > 0 && estimate.score !== null}
  <details bind:open>
    <summary>Beside the paper's {published.length} models</summary>
    {#if open}
      <p class="hint">
        Published figures (Liu et al., ICLR 2024), for context only: this run's set-up is not the paper's.
      </p>
      <Chart
        label={rows.map(({ model, score }) => `${model} ${format(score)}`).join(', ')}
        height={rows.length * ROW_PX}
        {draw}
      />
    {/if}
  </details>
{/if}
