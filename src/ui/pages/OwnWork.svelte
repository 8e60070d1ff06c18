<script lang="ts">
  import { MANIFESTS } from '../../envs/registry.ts';
  import { receiveDropped } from '../../packs/receive.ts';
  import { putOnShelf, readShelf } from '../../store/shelf.ts';
  import CsvDrop from '../classroom/own-tasks/CsvDrop.svelte';
  import { kept } from '../kept.svelte.ts';
  import { draft } from '../new-run/draft.svelte.ts';
  import { NOT_LOADED } from '../parts/not-loaded.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { widgets } from '../parts/widgets.ts';
  import { go, href } from '../routes.ts';
  import { download } from '../share/download.ts';

  /** Shows an environment's page for the user's own work. Without `env`, that of the first which has one. */
  const { env }: { env?: string } = $props();

  const manifest = $derived(MANIFESTS.find(({ id, parts }) => parts.ownWork && id === (env ?? id)));
  const load = $derived(manifest?.parts.ownWork);

  const shelf = {
    read: (name: string) => readShelf(`own-work.${manifest?.id}.${name}`),
    put: (name: string, value: unknown) => putOnShelf(`own-work.${manifest?.id}.${name}`, value),
  };

  async function run(pack: File): Promise<void> {
    draft.packs = await receiveDropped([pack], [], () => true);
    go(href.newRun);
  }

  const save = (pack: File): void => download({ name: pack.name, type: pack.type, parts: [pack] });
</script>

{#if load}
  {#await load()}<Loading />{:then page}
    <page.default
      {widgets}
      {CsvDrop}
      keep={(schema, blank) => kept(`own-work.${manifest?.id}`, schema, blank)}
      {shelf}
      {run}
      {save}
    />
  {:catch}
    <Problem error={NOT_LOADED} />
  {/await}
{:else}
  <h1>There is no such page</h1>
{/if}
