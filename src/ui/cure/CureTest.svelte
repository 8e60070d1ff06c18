<script lang="ts">
  import { chanceNote } from '../../report/cures.ts';
  import { describeCured } from '../../run/cure/test-run.ts';
  import Problem from '../parts/Problem.svelte';
  import RunControl from '../report/RunControl.svelte';
  import { href } from '../routes.ts';
  import { ShownRun } from '../shown-run.svelte.ts';

  /** The run that tests a cure. */
  const props: { id: string } = $props();

  const id = $derived(props.id);
  const shown = $derived(new ShownRun(id));
</script>

<Problem error={shown.error} />
{#if shown.run}
  <p role="status">
    <strong>{describeCured(shown.results, shown.planned)}</strong>
    <a href={href.run(id)}>See the run</a>
    <span class="hint">It counts in no score. {chanceNote(shown.run.config)}</span>
  </p>
  <RunControl {shown} name="The test" />
{/if}
