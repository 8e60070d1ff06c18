<script lang="ts">
  import { looseForks } from '../../run/fork.ts';
  import { importFiles, mergeStored, type Import } from '../../share/stored-runs.ts';
  import { recentlyDeleted, setDeleted } from '../../store/deleted-runs.ts';
  import { UNNAMED_MODEL, type Run } from '../../store/run.ts';
  import { listRuns } from '../../store/runs.ts';
  import { activeRuns } from '../active-runs.svelte.ts';
  import { amendRun } from '../amend-run.ts';
  import { agentName } from '../../report/agent-name.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import Problem from '../parts/Problem.svelte';
  import DeletedRuns from '../report/DeletedRuns.svelte';
  import RunRow from '../report/RunRow.svelte';
  import { href } from '../routes.ts';
  import NameModel from '../share/NameModel.svelte';
  import OpenFromAddress from '../share/OpenFromAddress.svelte';
  import { formatTime } from '../times.ts';
  import { verifier } from '../verify/verifier.svelte.ts';

  /** A long list is drawn this many rows at a time, so that the page keeps answering. */
  const BATCH = 20;

  let room = $state(BATCH);
  let runs = $state.raw<Run[]>();
  let deleted = $state.raw<Run[]>([]);
  let justDeleted = $state<string>();
  let selected = $state<string[]>([]);
  let imported = $state.raw<Import>();
  let busy = $state(false);
  let error = $state.raw<unknown>();

  const own = $derived(runs?.filter(({ origin }) => !origin?.gallery) ?? []);
  const exhibited = $derived(runs?.filter(({ origin }) => origin?.gallery) ?? []);
  const chosen = $derived(selected.flatMap((id) => runs?.find((run) => run.id === id) ?? []));
  const undoable = $derived(deleted.find(({ id }) => id === justDeleted));
  const unnamed = $derived(
    runs?.find(
      ({ id, config }) => config.model.spec === UNNAMED_MODEL && imported?.runs.some((run) => run.id === id),
    ),
  );

  const nameOf = ({ config, created }: Run): string =>
    `The run of ${agentName(config)} (${formatTime(created)})`;

  /** Makes a change to the stored runs, and shows the list as it then stands. */
  async function change(work?: () => Promise<unknown>): Promise<void> {
    [error, busy] = [undefined, true];
    try {
      await work?.();
    } catch (thrown) {
      error = thrown;
    }
    try {
      const [kept, gone] = await Promise.all([listRuns(), recentlyDeleted()]);
      // The forks of a deleted run are hidden with it, and come back when it is restored.
      const loose = looseForks([...kept, ...gone]);
      runs = kept.filter((run) => !run.config.fork || loose.includes(run));
      deleted = gone;
    } catch (thrown) {
      error = thrown;
    }
    busy = false;
  }

  function take(work: () => Promise<Import>): Promise<void> {
    return change(async () => verifier.receive((imported = await work()).runs));
  }

  function receive(files: File[]): Promise<void> {
    imported = undefined;
    return take(() => importFiles(files));
  }

  async function remove({ id }: Run): Promise<void> {
    await setDeleted(id, true);
    activeRuns.delete(id);
    select(id, false);
    justDeleted = id;
  }

  function nameModel({ id }: Run, spec: string): Promise<void> {
    return change(() => amendRun(id, (run) => ({ ...run, config: { ...run.config, model: { spec } } })));
  }

  function select(id: string, chosen: boolean): void {
    selected = chosen ? [...selected, id] : selected.filter((other) => other !== id);
  }

  $effect(() => {
    if (room >= (runs?.length ?? 0)) return;
    const timer = setTimeout(() => (room += BATCH));
    return () => clearTimeout(timer);
  });

  void change();
</script>

<svelte:head><title>Runs · Benchtop</title></svelte:head>

<div class="row spread">
  <div>
    <h1>Runs</h1>
    <p class="hint">They are kept in this browser only. Tick two or more to compare or merge them.</p>
  </div>
  <div class="row">
    {#if selected.length > 1}<a class="button" href={href.compare(selected)}>
        Compare {selected.length} runs
      </a>
      <button disabled={busy} onclick={() => take(() => mergeStored(chosen, nameOf))}>Merge</button>{/if}
    {#if runs?.length}<a class="button" href={href.leaderboard}>Leaderboard</a>{/if}
    <a class="button" href={href.gallery}>Gallery</a>
    <a class="button primary" href={href.newRun}>Run a model</a>
  </div>
</div>

<Problem {error} />
{#if imported}
  {const { notes, rescore } = $derived(imported)}
  <div class="notice stack tight" role="status">
    {#each notes as note, index (index)}<p>{note}</p>{/each}
    {#if rescore}
      <div class="row">
        <button disabled={busy} onclick={() => take(rescore)}>Download the answers and score it</button>
        <span class="hint">Or import the log again, together with that file.</span>
      </div>
    {/if}
    {#if unnamed}{#key unnamed.id}<NameModel onname={(name) => nameModel(unnamed, name)} />{/key}{/if}
  </div>
{/if}
{#if undoable}
  <div class="notice row spread" role="status">
    <p>The run of {agentName(undoable.config)} was deleted.</p>
    <button onclick={() => change(() => setDeleted(undoable.id, false))}>Undo</button>
  </div>
{/if}

{#snippet list(listed: Run[], label: string)}
  <ul class="card flush" aria-label={label}>
    {#each listed.slice(0, room) as run (run.id)}
      <RunRow
        listed={run}
        selected={selected.includes(run.id)}
        onselect={(chosen) => select(run.id, chosen)}
        ondelete={() => change(() => remove(run))}
      />
    {/each}
  </ul>
{/snippet}

{#if own.length > 0}
  {@render list(own, 'Your runs')}
{:else if exhibited.length > 0}
  <p class="card">You have no runs of your own yet. <a href={href.quick}>Check a model</a>.</p>
{:else if runs}
  <p class="card">
    There are no runs yet. <a href={href.gallery}>See real models' results in the gallery</a>,
    <a href={href.newRun}>run a model</a>, or <a href={href.home}>try a task yourself</a>.
  </p>
{/if}
{#if exhibited.length > 0}
  <h2>From the gallery</h2>
  {@render list(exhibited, 'From the gallery')}
{/if}

<FileDrop label="Import run files" folders {receive}>
  Drop run files here, from this page or from the launcher, AgentBench's own <code>runs.jsonl</code> or
  <code>outputs</code> folder, or τ-bench's results.
</FileDrop>
<OpenFromAddress />

{#if deleted.length > 0}<DeletedRuns runs={deleted} {change} />{/if}
