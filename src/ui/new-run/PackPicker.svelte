<script lang="ts">
  import { count } from '../../common/words.ts';
  import type { PackInfo } from '../../core/pack.ts';
  import { MANIFESTS } from '../../envs/registry.ts';
  import { toolbox, VIEWER } from '../../envs/toolbox/manifest.ts';
  import { CATALOGUE, lookUpPack } from '../../packs/catalogue.ts';
  import { receiveFiles } from '../../packs/receive.ts';
  import type { StoredPack } from '../../store/database.ts';
  import { listFiles, listPacks } from '../../store/files.ts';
  import type { PackRef } from '../../store/run.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import ToolboxOptions from '../toolbox/ToolboxOptions.svelte';
  import { draft } from './draft.svelte.ts';
  import OwnFileNotes from './OwnFileNotes.svelte';

  /** The ids of the environments that the chosen packs belong to. */
  let { envs = $bindable() }: { envs: string[] } = $props();

  let own = $state.raw<StoredPack[]>([]);
  let cached = $state.raw<string[]>([]);
  let found = $state.raw<string[]>([]);
  let error = $state.raw<unknown>();
  let showsOfficial = $state(false);

  $effect(() => {
    envs = [
      ...new Set(
        draft.packs.flatMap(({ id }) => (lookUpPack(id) ?? own.find((pack) => pack.id === id))?.env ?? []),
      ),
    ];
  });

  // Of a user's own pack only the environment is known, so it may need whatever that environment's packs need.
  $effect(() => {
    const likeChosen = draft.packs.flatMap(
      ({ id }) =>
        lookUpPack(id) ??
        CATALOGUE.filter(({ env }) => own.some((pack) => pack.id === id && pack.env === env)),
    );
    const isOwnWork = draft.packs.some(({ id }) =>
      own.some((pack) => pack.id === id && pack.env === toolbox.id),
    );
    const needsViewer = envs.includes(toolbox.id) && draft.options.vision === 'helper';
    draft.helperRole =
      likeChosen.find(({ helper }) => helper)?.helper ??
      (isOwnWork ? 'judge' : needsViewer ? VIEWER : undefined);
  });

  const described = $derived(
    own.filter(({ id, about }) => about && draft.packs.some((pack) => pack.id === id)),
  );

  async function refresh(): Promise<void> {
    [own, cached] = await Promise.all([listPacks(), listFiles()]);
  }

  function choose(packs: PackRef[], chosen: boolean): void {
    const others = draft.packs.filter(({ id }) => packs.every((pack) => pack.id !== id));
    draft.packs = chosen ? [...others, ...packs] : others;
  }

  async function receive(files: File[]): Promise<void> {
    const packs = await receiveFiles(files);
    await refresh();
    // One file is meant to be run. A folder only makes its packs available.
    if (packs.length === 1) draft.packs = packs;
    found = packs.map(({ id }) => id);
  }

  function isListed({ id, builtIn }: PackInfo): boolean {
    return builtIn || showsOfficial || found.includes(id) || draft.packs.some((pack) => pack.id === id);
  }

  function originOf({ builtIn, needs, files = [] }: PackInfo): string {
    if (needs) return `official, needs ${needs}`;
    if (builtIn) return 'generated here';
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

{#each MANIFESTS as { id, title, summary, packs, options = [] } (id)}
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
      {#each own.filter((pack) => pack.env === id && !lookUpPack(pack.id)) as pack (pack.id)}
        {@render choice({ id: pack.id, file: pack.file }, pack.tasks, 'from your file')}
      {/each}
    </div>
    {#each described.filter(({ env }) => env === id) as pack (pack.id)}<OwnFileNotes {pack} />{/each}
    {#if id === toolbox.id}
      <p class="hint">
        <a href={href.ownWork}>Bring your own work</a>: files and a question, or a file of tasks.
      </p>
      {#if envs.includes(id)}<div class="options stack"><ToolboxOptions /></div>{/if}
    {:else if envs.includes(id) && options.length > 0}
      <div class="options stack">
        {#each options as { name, label, hint, choices } (name)}
          <label class="field">
            <span>{label}</span>
            {#if choices}
              <select bind:value={() => draft.options[name] ?? '', (value) => (draft.options[name] = value)}>
                <option value="">Default</option>
                {#each choices as { value, label } (value)}<option {value}>{label}</option>{/each}
              </select>
            {:else}
              <input bind:value={draft.options[name]} />
            {/if}
            <span class="hint">
              {choices?.find(({ value }) => value === draft.options[name])?.hint ?? hint}
            </span>
          </label>
        {/each}
      </div>
    {/if}
  </fieldset>
{/each}

<Problem {error} />
<FileDrop label="Choose files" folders {receive}>
  Offline, or have tasks of your own? Drop an official file or folder, an AgentBench task file, a Beancount
  ledger or its folder, or a Benchtop pack.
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
  .options {
    margin-top: 0.6rem;
  }
</style>
