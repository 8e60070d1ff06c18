<script lang="ts">
  import type { Estimate } from '../../core/metrics.ts';
  import type { Baselines } from '../../packs/baselines.ts';
  import { describeInterval, percent } from '../../report/describe.ts';
  import Range from '../parts/Range.svelte';

  /** A score on a line from 0 to 100%, with a tick for the best baseline. */
  const { estimate, baselines }: { estimate: Estimate; baselines?: Baselines } = $props();
</script>

<Range
  label="{percent(estimate.score)}, {describeInterval(estimate)}"
  value={estimate.score}
  interval={estimate.interval}
  tick={baselines && Math.max(baselines.noop, baselines.random ?? 0, baselines.trick ?? 0)}
/>
