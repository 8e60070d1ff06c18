<script lang="ts">
  import { describeInterval, describePaired, describeShortage, percent } from '../../run/describe.ts';
  import type { Played } from '../../run/compare.ts';
  import type { Index } from '../../run/standing.ts';
  import { verdictOf } from '../../run/verdict.ts';
  import { baselinesOf } from '../../packs/baselines.ts';
  import { QUICK } from '../../packs/catalogue.ts';

  interface Props {
    models: { name: string; played: Played[]; index?: Index }[];
    /** Whether more results are on their way. */
    active: boolean;
  }

  const { models, active }: Props = $props();

  const verdict = $derived(verdictOf(models.map(({ played }) => played)));
  const only = $derived(models.length === 1 ? models[0] : undefined);
  const random = baselinesOf(QUICK.id)?.random;
</script>

<div class="stack tight" role="status" aria-label="Verdict">
  {#if verdict}
    {const [leader, rival] = $derived([verdict.leader, verdict.rival].map((index) => models[index]?.name))}
    {const { progress, score } = $derived(verdict)}
    <h2>
      {active ? 'So far: ' : ''}{#if progress.more}
        Too close to call between {leader} and {rival}
      {:else}
        {leader} does better than {models.length > 2 ? 'each of the others' : rival}
      {/if}
    </h2>
    <p><strong>Progress</strong> against {rival}: {describePaired(progress)}</p>
    <p><strong>Score:</strong> {describePaired(score)}</p>
    {#if progress.more && !active}<p>{describeShortage(progress.more)}</p>{/if}
  {:else if only?.index}
    {const { score, interval, progress } = $derived(only.index)}
    <h2>{active ? 'So far: ' : ''}{only.name} scores {percent(score)}, with {percent(progress)} progress</h2>
    <p>
      {describeInterval(only.index)}.
      {#if random !== undefined && interval}
        Random moves score {percent(random)}{interval[0] > random
          ? ', so it is clearly better than chance.'
          : ', which these tasks cannot tell it from.'}
      {/if}
    </p>
  {:else}
    <h2>
      {active ? 'The verdict comes with the first tasks' : 'No verdict yet'}{models.length > 1
        ? ' that two models have played'
        : ''}
    </h2>
  {/if}
  <p class="hint">
    Progress credits the steps on the way to a pass, such as a query that ran or an item that was found.
  </p>
</div>

<style>
  h2 {
    font-size: 1.25rem;
  }
</style>
