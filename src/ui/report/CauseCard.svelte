<script lang="ts" module>
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import type { Failure } from '../../report/causes.ts';

  /** A failure, with the id of its run. */
  export type StoredFailure = Failure & { id: string };
</script>

<script lang="ts">
  import { describeCost, type CauseCount } from '../../report/causes.ts';
  import { offersFor } from '../../report/cures.ts';
  import CureOffer from '../cure/CureOffer.svelte';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';

  /** `growing` is true while more failures of these runs may yet be found. */
  const { count, runs, growing }: { count: CauseCount<StoredFailure>; runs: ShownRun[]; growing: boolean } =
    $props();

  const MORE = 20;
  let room = $state(1);
</script>

<div class="cause stack tight" role="group" aria-label={CAUSE_TITLES[count.cause]}>
  <h3>{CAUSE_TITLES[count.cause]} <span class="badge warn">{describeCost(count)}</span></h3>
  {#each count.failures.slice(0, room) as { id, result, step, text }, index (index)}
    <p><a href={href.episode(id, result, step)}>{result.task}, step {step}</a>: {text}</p>
  {/each}
  {#if count.failures.length > room}
    <div>
      <button class="quiet" onclick={() => (room += MORE)}>
        Show more ({count.failures.length - room} left)
      </button>
    </div>
  {/if}
  {#each offersFor(count.failures) as offer (offer.cure.kind)}
    <CureOffer cause={count.cause} {offer} among={count.failures.length} {runs} {growing} />
  {/each}
</div>

<style>
  .cause {
    padding-top: 0.8rem;
    border-top: 1px solid var(--line);
  }
</style>
