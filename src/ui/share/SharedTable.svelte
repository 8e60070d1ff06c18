<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { TableSpec } from '../../report/table.ts';
  import { keepOnce, type SentRun } from '../../share/receive.ts';
  import { withoutRepeats } from '../../store/run-file.ts';
  import Problem from '../parts/Problem.svelte';
  import { go, href } from '../routes.ts';
  import Results from '../table/Results.svelte';
  import { Verifier, verifier as ofStored } from '../verify/verifier.svelte.ts';
  import Verify from '../verify/Verify.svelte';
  import { partOf } from '../../report/versions.ts';

  /** A table that came in a link. Nothing of it is stored until the user keeps it. */
  const { spec, rows: given }: { spec: TableSpec; rows: SentRun[][] } = $props();

  let rows = $state.raw(untrack(() => given));
  let error = $state.raw<unknown>();

  const runs = $derived(rows.flat().map(({ run }) => run));
  const groups = $derived(rows.map((row) => row.map(partOf)));

  const verifier = new Verifier({
    read: async (id) => rows.flat().find(({ run }) => run.id === id),
    async record(id, { verification, rebuilt }) {
      const amend = ({ run, episodes }: SentRun): SentRun => ({
        run: { ...run, verification },
        episodes: withoutRepeats([...episodes, ...rebuilt]),
      });
      rows = rows.map((row) => row.map((sent) => (sent.run.id === id ? amend(sent) : sent)));
    },
  });
  onDestroy(() => verifier.stop(rows.flat().map(({ run }) => run)));

  async function keep(): Promise<void> {
    await keepOnce(...rows.flat());
    ofStored.receive(runs);
    go(href.opened(runs.map(({ id }) => id)));
  }
</script>

<div class="row spread">
  <div>
    <h1>{spec.title}</h1>
    <p class="hint">A table that was shared with you. Its runs were not played in this browser.</p>
  </div>
  <button onclick={() => keep().catch((thrown: unknown) => (error = thrown))}>Keep these runs</button>
</div>
<Problem {error} />
<Verify {runs} {verifier} />
<Results {spec} {groups} stored={false} />

<style>
  h1 {
    overflow-wrap: anywhere;
  }
</style>
