<script lang="ts">
  import { untrack } from 'svelte';
  import type { TableSpec } from '../../report/table.ts';
  import type { Part } from '../../report/versions.ts';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';

  /** The link to a table, as it stood when this was first shown. */
  const { spec, groups }: { spec: TableSpec; groups: Part[][] } = $props();

  const pack = async (): Promise<string> =>
    (await import('../../share/table-link.ts')).packTableToken(spec, groups);
  const packing = untrack(() => Promise.all([pack(), import('./LinkBox.svelte')]));
  const ownFiles = $derived([
    ...new Set(groups.flat().flatMap(({ run }) => run.config.packs.flatMap(({ file }) => file?.name ?? []))),
  ]);
</script>

{#await packing}
  <p class="hint">Making the link…</p>
{:then [token, { default: LinkBox }]}
  <LinkBox address={href.shared(token)} label="Copy link" />
  <p class="hint">
    It holds the table and every reply, so that whoever opens it can verify the scores.
    {#if ownFiles.length > 0}For that they also need {ownFiles.join(' and ')}, which it does not hold.{/if}
  </p>
{:catch error}
  <Problem {error} />
{/await}
