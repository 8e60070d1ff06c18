<script lang="ts">
  import { listed } from '../../lib/listed.ts';
  import { count, shorten } from '../../lib/words.ts';
  import type { PackInfo } from '../../core/pack.ts';
  import { MANIFESTS, MODULE_HOST } from '../../envs/registry.ts';
  import { isReserved, isVariant, lookUpPack, MIXED_PACKS } from '../../packs/catalogue.ts';
  import { helperRoleOf } from '../../packs/helper-role.ts';
  import { receiveDropped } from '../../packs/receive.ts';
  import type { StoredPack } from '../../store/database.ts';
  import { listFiles, listPacks } from '../../store/files.ts';
  import type { PackRef } from '../../store/run.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import CheckIt from './CheckIt.svelte';
  import type { Draft } from './draft.svelte.ts';
  import EnvironmentOptions from './EnvironmentOptions.svelte';
  import OwnFileNotes from './OwnFileNotes.svelte';

  interface Props {
    draft: Draft;
    /** For each environment that the chosen packs belong to, a pack that has its instructions. */
    instructed: PackRef[];
  }

  let { draft, instructed = $bindable() }: Props = $props();

  let own = $state.raw<StoredPack[]>([]);
  let isLoaded = $state(false);
  let cached = $state.raw<string[]>([]);
  let found = $state.raw<string[]>([]);
  let error = $state.raw<unknown>();
  let showsOfficial = $state(false);
  let showsVariants = $state(false);

  const modules = $derived(own.filter(({ env }) => env === MODULE_HOST.id));
  const envs = $derived(
    draft.packs.flatMap(({ id }) => (lookUpPack(id) ?? own.find((pack) => pack.id === id))?.env ?? []),
  );

  $effect(() => {
    instructed = [
      ...MANIFESTS.filter(({ id }) => envs.includes(id)).map(({ id }) => ({ id })),
      ...draft.packs.filter(({ id }) => modules.some((pack) => pack.id === id)),
    ];
  });

  $effect(() => {
    draft.helperRole = helperRoleOf(draft.packs, own, draft.options);
  });

  const missing = $derived(
    draft.packs.filter(({ id }) => !lookUpPack(id) && own.every((pack) => pack.id !== id)),
  );
  const described = $derived(
    own.filter(({ id, about }) => about && draft.packs.some((pack) => pack.id === id)),
  );

  async function refresh(): Promise<void> {
    [own, cached] = await Promise.all([listPacks(), listFiles()]);
    isLoaded = true;
  }

  function choose(packs: PackRef[], chosen: boolean): void {
    const others = draft.packs.filter(({ id }) => packs.every((pack) => pack.id !== id));
    draft.packs = chosen ? [...others, ...packs] : others;
  }

  async function receive(files: File[]): Promise<void> {
    const earlier = draft.lastDrop;
    [draft.lastDrop, found] = [files, []];
    const packs = await receiveDropped(files, earlier);
    await refresh();
    // One file is meant to be run. A folder only makes its packs available.
    if (packs.length === 1) draft.packs = packs;
    // A chosen pack may have come again in a newer file.
    else draft.packs = draft.packs.map((chosen) => packs.find(({ id }) => id === chosen.id) ?? chosen);
    found = packs.map(({ id }) => id);
  }

  function isListed({ id, builtIn }: PackInfo): boolean {
    const isOffered = showsOfficial && (showsVariants || !isVariant(id));
    return builtIn || isOffered || found.includes(id) || draft.packs.some((pack) => pack.id === id);
  }

  function originOf({ builtIn, hard, needs, files = [] }: PackInfo): string {
    if (needs) return `official, needs ${needs}`;
    if (hard) return 'built in, levels 4 to 6: long and costly episodes';
    if (builtIn) return 'built in, with nothing to download';
    if (files.length === 0) return 'official, with nothing to download';
    return files.every(({ sha256 }) => cached.includes(sha256))
      ? 'official, stored here'
      : 'official, downloaded when first run';
  }

  refresh().catch((thrown: unknown) => (error = thrown));
</script>

{#snippet choice(pack: PackRef, tasks: number, origin: string, warning?: string)}
  <label class="choice">
    <input
      type="checkbox"
      bind:checked={() => draft.packs.some(({ id }) => id === pack.id), (chosen) => choose([pack], chosen)}
    />
    <span>
      {pack.id} <span class="hint">{count(tasks, 'task')}, {origin}</span>{#if warning}<span
          class="hint warning"
        >
          {warning}
        </span>{/if}
    </span>
  </label>
{/snippet}

<div class="row tight" role="group" aria-label="Packs to list">
  <button type="button" class="tab" aria-pressed={!showsOfficial} onclick={() => (showsOfficial = false)}>
    Built in
  </button>
  <button type="button" class="tab" aria-pressed={showsOfficial} onclick={() => (showsOfficial = true)}>
    Official too
  </button>
</div>
{#if showsOfficial}
  <label class="choice">
    <input type="checkbox" bind:checked={showsVariants} />
    <span>Also list dev sets, function-calling releases and Chinese versions</span>
  </label>
{/if}

{#each MANIFESTS as manifest (manifest.id)}
  {const { id, title, summary, packs, options, parts } = $derived(manifest)}
  <fieldset>
    <legend>{title} <span class="hint">{summary}</span></legend>
    <div class="packs">
      {#each packs.filter(isListed) as pack (pack.id)}
        {const stored = $derived(own.find(({ id }) => id === pack.id))}
        {#if stored}
          {@render choice(
            { id: pack.id, file: stored.file },
            stored.tasks,
            `official, from ${stored.file?.name}`,
          )}
        {:else}
          {@render choice({ id: pack.id }, pack.tasks, originOf(pack), pack.warning)}
        {/if}
      {/each}
      {#each own.filter((pack) => pack.env === id && !isReserved(pack.id)) as pack (pack.id)}
        {@render choice({ id: pack.id, file: pack.file }, pack.tasks, 'from your file')}
      {/each}
    </div>
    {#each described.filter(({ env }) => env === id) as pack (pack.id)}<OwnFileNotes {pack} />{/each}
    {#if parts.ownWork}
      <p class="hint">
        <a href={href.ownWork(id)}>Bring your own work</a>: files and a question, or a file of tasks.
      </p>
    {/if}
    {#if envs.includes(id) && options}<EnvironmentOptions {draft} {manifest} />{/if}
  </fieldset>
{/each}

<fieldset>
  <legend>
    Several environments <span class="hint">
      A short sample of every built-in pack, or of every hard one.
    </span>
  </legend>
  {#each MIXED_PACKS as pack (pack.id)}{@render choice({ id: pack.id }, pack.tasks, originOf(pack))}{/each}
</fieldset>

{#if modules.length > 0}
  <fieldset class="stack tight">
    <legend>Your own environments <span class="hint">{MODULE_HOST.summary}</span></legend>
    {#each modules as { id, file, tasks } (`${id} ${file?.sha256}`)}
      <CheckIt pack={{ id, file }}>{@render choice({ id, file }, tasks, `from ${file?.name}`)}</CheckIt>
    {/each}
  </fieldset>
{/if}

{#if draft.plain.only || draft.plain.levels}
  {const { only, levels } = $derived(draft.plain)}
  <div class="notice row spread">
    <p>
      {only ? `Only the tasks ${shorten(only.join(', '), 200)} are played.` : ''}
      {levels ? `Only level ${listed(levels)} is played.` : ''}
    </p>
    <button type="button" onclick={() => (draft.plain.only = draft.plain.levels = undefined)}>
      Play all tasks
    </button>
  </div>
{/if}
{#each isLoaded ? missing : [] as pack (pack.id)}
  <div class="notice warn row spread">
    <p>This browser does not have {pack.file?.name ?? pack.id}. Drop it here.</p>
    <button type="button" onclick={() => choose([pack], false)}>Leave it out</button>
  </div>
{/each}

<Problem {error} />
<FileDrop label="Choose files" folders {receive}>
  Offline, or have tasks of your own? Drop an official file or folder, an AgentBench task file, a Beancount
  ledger or its folder, or a Benchtop pack. The module of an environment is run at once, in a sandbox, to list
  its tasks.
</FileDrop>
{#if found.length > 0}<p class="notice" role="status">Found files of: {found.join(', ')}.</p>{/if}

<style>
  .packs {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr));
    gap: 0 1rem;
    overflow-wrap: anywhere;
  }
  .warning {
    color: var(--warn);
  }
</style>
