<script lang="ts">
  import { count } from '../../lib/words.ts';
  import type { Cause } from '../../envs/kit/diagnosis.ts';
  import type { Failure } from '../../report/causes.ts';
  import { describeOffer, type Offer } from '../../report/cures.ts';
  import { canAskAgain, testsAmong, untested } from '../../run/cure/test-run.ts';
  import type { Run } from '../../store/run.ts';
  import { listRuns } from '../../store/runs.ts';
  import Problem from '../parts/Problem.svelte';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { testCure } from './cure-tests.ts';
  import CureTest from './CureTest.svelte';

  /** A cure in words, the button that tests it, and what its tests have shown. */
  interface Props {
    cause: Cause;
    offer: Offer<Failure & { id: string }>;
    /** How many failures the cause has. */
    among: number;
    runs: ShownRun[];
    /** Whether more failures may yet be found. */
    growing: boolean;
  }

  const { cause, offer, among, runs, growing }: Props = $props();

  let stored = $state.raw<Run[]>();
  let error = $state.raw<unknown>();

  const testsOf = (id: string): Run[] => testsAmong(stored ?? [], id, { cause, kind: offer.cure.kind });
  const due = $derived(
    runs.flatMap(({ id, run }) => {
      const own = offer.failures.flatMap((failure) => (failure.id === id ? failure.result : []));
      const failed = untested(own, testsOf(id));
      return run && canAskAgain(run) && failed.length > 0 ? { run, failed } : [];
    }),
  );
  const size = $derived(due.flatMap(({ failed }) => failed).length);

  async function change(work?: () => Promise<void>): Promise<void> {
    try {
      await work?.();
      [stored, error] = [await listRuns(), undefined];
    } catch (thrown) {
      error = thrown;
    }
  }

  void change();
</script>

<p>{describeOffer(offer, among)}</p>
{#each runs.flatMap(({ id }) => testsOf(id)) as test (test.id)}<CureTest id={test.id} />{/each}
{#if stored && size > 0 && !growing}
  <div>
    <button
      title="In a new run, which changes no score"
      onclick={() => change(() => testCure(cause, offer.cure, due))}
    >
      Try it on {count(size, 'episode')}
    </button>
  </div>
{/if}
<Problem {error} />
