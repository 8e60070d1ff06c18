<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { episodeKey } from '../../core/episode.ts';
  import { sameJson } from '../../core/json.ts';
  import { count } from '../../lib/words.ts';
  import { forkTree, type ForkTree } from '../../run/fork.ts';
  import type { Run } from '../../store/run.ts';
  import { deleteRun, listRuns, readEpisodes, readResult, saveRun } from '../../store/runs.ts';
  import { nameOf } from '../../report/agent-name.ts';
  import Problem from '../parts/Problem.svelte';
  import ResultBadge from '../parts/ResultBadge.svelte';
  import { href } from '../routes.ts';

  /** The tree of an episode's forks, if it has any or is one. */
  interface Props {
    run: Run;
    result: Result;
    /** The forks are read again whenever this changes. */
    version?: unknown;
    /** Called once a fork has been deleted or restored. */
    onchange?(): void;
  }

  const { run, result, version, onchange }: Props = $props();

  let runs = $state.raw<Run[]>([]);
  let undo = $state.raw<() => Promise<void>>();
  let error = $state.raw<unknown>();

  const key = $derived(episodeKey(result));
  const tree = $derived(forkTree(runs, run, result));

  async function change(work?: () => Promise<void>): Promise<void> {
    try {
      await work?.().then(onchange);
      runs = await listRuns();
    } catch (thrown) {
      error = thrown;
    }
  }

  async function remove(fork: Run): Promise<void> {
    const episodes = await readEpisodes(fork.id);
    await deleteRun(fork.id);
    undo = () => saveRun(fork, episodes).then(() => void (undo = undefined));
  }

  function describe(member: Run, parent?: Run): string {
    const { config } = member;
    if (!config.fork) return `The original, by ${nameOf(member)}`;
    if (config.fork.hand)
      return `After ${count(config.fork.step, 'step')} by the reference: ${nameOf(member)}`;
    const reworded = parent && !sameJson(parent.config.settings, config.settings);
    const edits = [config.fork.reply && 'an edited reply', reworded && 'an edited prompt'].filter(Boolean);
    return [`From step ${config.fork.step + 1}: ${nameOf(member)}`, ...edits].join(', with ');
  }

  $effect(() => {
    void version;
    void change();
  });
</script>

{#snippet branch({ run: member, forks }: ForkTree, parent?: Run)}
  {const isShown = $derived(member.id === run.id)}
  <li>
    <div class="row tight">
      <a href={href.episode(member.id, result)} aria-current={isShown ? 'page' : undefined}>
        {describe(member, parent)}
      </a>
      {#await isShown ? result : readResult(member.id, key) then own}{#if own}<ResultBadge
            result={own}
          />{/if}{/await}
      {#if parent}
        <a class="hint" href={href.compare([parent.id, member.id])}>Compare</a>
        {#if forks.length === 0 && !isShown}
          <button class="quiet" onclick={() => change(() => remove(member))}>Delete</button>
        {/if}
      {/if}
    </div>
    {#if forks.length > 0}
      <ul>
        {#each forks as fork (fork.run.id)}{@render branch(fork, member)}{/each}
      </ul>
    {/if}
  </li>
{/snippet}

<Problem {error} />
{#if tree.forks.length > 0 || undo}
  <section class="card stack tight" aria-label="Forks">
    <h2>Forks</h2>
    <ul>{@render branch(tree)}</ul>
    {#if undo}
      <p class="notice row spread" role="status">
        The fork was deleted. <button onclick={() => change(undo)}>Undo</button>
      </p>
    {/if}
  </section>
{/if}

<style>
  ul {
    padding: 0;
    list-style: none;
  }
  ul ul {
    margin-left: 0.4rem;
    padding-left: 0.9rem;
    border-left: 2px solid var(--line);
  }
  .row {
    min-height: 1.9rem;
    column-gap: 0.6rem;
  }
  [aria-current] {
    color: inherit;
    font-weight: 600;
    text-decoration: none;
  }
</style>
