<script lang="ts">
  import { sum } from '../../core/statistics.ts';
  import { MANIFESTS, MODULE_HOST, WITH_HOST } from '../../envs/registry.ts';
  import type { ModelChoice } from '../../models/backend.ts';
  import { listDownloads, type Download } from '../../models/page/downloads.ts';
  import { formatBytes } from '../../models/page/sizes.ts';
  import { SUGGESTED_MODELS } from '../../models/page/webllm-models.ts';
  import { bytesOf, offlineObstacle, startOffline, wholeParts } from '../../offline/app-cache.ts';
  import {
    importKit,
    isPrepared,
    noTicks,
    partsOf,
    prepare,
    ticksOf,
    ticksSchema,
    writeKit,
    type KitChoice,
    type Ticks,
  } from '../../offline/kit.ts';
  import { CATALOGUE } from '../../packs/catalogue.ts';
  import type { Secrets } from '../../run/runner.ts';
  import type { StoredPack } from '../../store/database.ts';
  import { listPacks } from '../../store/files.ts';
  import { kept } from '../kept.svelte.ts';
  import { linux } from '../linux/linux.svelte.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import Loading from '../parts/Loading.svelte';
  import Notes from '../parts/Notes.svelte';
  import Problem from '../parts/Problem.svelte';
  import { recall, remember } from '../preferences.ts';
  import { download } from '../share/download.ts';

  /** `onchange` is called when what the browser stores may have changed. */
  const { onchange }: { onchange: () => void } = $props();

  const RUNTIMES = [
    { id: 'gguf', title: 'The runtime for GGUF files' },
    { id: 'webllm', title: 'The WebLLM runtime' },
  ];
  const PARTS = [...WITH_HOST, ...RUNTIMES].map(({ id }) => id);
  const TICKS = 'prepare';
  const OFFICIAL = CATALOGUE.filter(({ builtIn, files }) => !builtIn && files?.length);
  const obstacle = offlineObstacle();

  let own = $state.raw<StoredPack[]>([]);
  let downloads = $state.raw<Download[]>([]);
  const ticked = kept(TICKS, ticksSchema, { ...noTicks(), parts: WITH_HOST.map(({ id }) => id) });
  let model = $state.raw<ModelChoice>({ spec: `webllm:${SUGGESTED_MODELS[0]?.name}` });
  let secrets = $state.raw<Secrets>({});
  let whole = $state.raw<string[]>();
  let progress = $state.raw<{ text: string; fraction?: number }>();
  /** The latest choice that was looked for in the browser's storage, and whether all of it was there. */
  let checked = $state.raw<{ choice: KitChoice; isReady: boolean }>();
  let needsNoNetwork = $state(false);
  let notes = $state<string[]>([]);
  let error = $state.raw<unknown>();

  const image = $derived(ticked.linux ? linux.image?.id : undefined);
  const choice: KitChoice = $derived({
    parts: ticked.parts.filter((id) => PARTS.includes(id)),
    official: ticked.official.filter((id) => OFFICIAL.some((pack) => pack.id === id)),
    extras: ticked.extras.filter((id) => PARTS.includes(id)),
    own: own.filter(({ id }) => ticked.own.includes(id)),
    models: downloads.filter(({ name }) => ticked.models.includes(name)),
    linux: image !== undefined,
  });
  /** What is ticked, and has since left this browser. */
  const lost = $derived(
    whole
      ? [
          ...ticked.own.filter((id) => own.every((pack) => pack.id !== id)),
          ...ticked.models.filter((name) => downloads.every((each) => each.name !== name)),
          ...(ticked.linux && !choice.linux ? ['the Linux image'] : []),
        ]
      : [],
  );
  /** It is `undefined` until that is known. */
  const isReady = $derived(checked?.choice === choice ? checked.isReady && lost.length === 0 : undefined);

  $effect(() => {
    const asked = choice;
    // The same image may be kept, or only served by the site.
    void linux.image;
    if (!whole) return;
    void isPrepared(asked)
      .catch(() => false)
      .then((isReady) => asked === choice && (checked = { choice, isReady }));
  });

  const report = (text: string, fraction?: number): void => void (progress = { text, fraction });

  async function refresh(): Promise<void> {
    [own, whole, downloads] = await Promise.all([
      listPacks(),
      wholeParts().catch(() => []),
      listDownloads().catch(() => []),
      linux.refresh(),
    ]);
    // An earlier version kept the parts, and no ticks.
    if (recall(TICKS) === null && whole.length > 0) ticked.parts = PARTS.filter((id) => whole?.includes(id));
  }

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    error = undefined;
    try {
      await work();
    } catch (thrown) {
      error = thrown;
    }
    progress = undefined;
    onchange();
  }

  async function keep(): Promise<void> {
    report('Starting');
    void navigator.storage?.persist();
    await prepare(choice, report);
    remember(TICKS, ticksOf(choice));
    Object.assign(ticked, ticksOf(choice));
    await refresh();
  }

  async function exportKit(): Promise<void> {
    report('Starting');
    const kit = writeKit(await prepare(choice, report));
    download({ name: 'benchtop.kit', type: 'application/octet-stream', parts: [kit] });
  }

  /** A kit's ticks join those that this browser is ready for, and replace any others. */
  async function receive(files: File[]): Promise<void> {
    notes = [];
    const all: Ticks[] = isReady && !obstacle ? [$state.snapshot(ticked)] : [];
    for (const file of files) {
      const ticks = noTicks();
      await attempt(async () => {
        notes.push(...(await importKit(file, report, ticks)));
        all.push(ticks);
      });
    }
    if (all.length > 0) {
      for (const list of ['parts', 'official', 'extras', 'own', 'models'] as const)
        ticked[list] = [...new Set(all.flatMap((ticks) => ticks[list]))];
      ticked.linux = all.some((ticks) => ticks.linux);
    }
    await refresh();
  }

  void attempt(refresh);
  // If this fails, the page just does not promise that. Importing a kit reports the cause.
  startOffline().then(
    () => {
      needsNoNetwork = !obstacle;
      // After an update, what was kept is whole again only now.
      if (!progress) refresh().catch(() => undefined);
    },
    () => undefined,
  );
</script>

{#snippet size(parts: string[], more = 0)}
  {#if !obstacle}{#await bytesOf(parts) then bytes}{formatBytes(bytes + more)}{:catch}of unknown size{/await}{/if}
{/snippet}

{#snippet amount()}
  {@render size(partsOf(choice), sum(choice.models.map(({ bytes }) => bytes)))}{choice.official.length > 0
    ? ', and the official packs'
    : ''}{choice.linux ? ', and the Linux image' : ''}
{/snippet}

{#snippet part({ id, title }: { id: string; title: string })}
  <label class="choice">
    <input type="checkbox" value={id} bind:group={ticked.parts} />
    <span>{title} <span class="hint">{@render size([id])}{whole?.includes(id) ? ', kept' : ''}</span></span>
  </label>
{/snippet}

<section class="card stack" aria-label="Prepare for class">
  <h2>Prepare for class</h2>
  <p>
    Keep what a class needs in this browser, so that it works with no network. A kit then brings the same to
    other machines on a USB stick.
  </p>
  {#if obstacle}<p class="notice warn">{obstacle} A kit can still carry tasks.</p>{/if}

  <fieldset>
    <legend>Environments, with their built-in tasks</legend>
    <div class="choices">
      {#each [...MANIFESTS, MODULE_HOST] as manifest (manifest.id)}{@render part(manifest)}{/each}
    </div>
    {#each MANIFESTS as { id, extraFiles } (id)}
      {#if extraFiles}
        <label class="choice">
          <input type="checkbox" value={id} bind:group={ticked.extras} />
          <span>{extraFiles.title} <span class="hint">a further download</span></span>
        </label>
      {/if}
    {/each}
  </fieldset>

  <label class="choice">
    <input type="checkbox" disabled={!linux.image} bind:checked={ticked.linux} />
    <span>
      The Linux image
      <span class="hint">
        {linux.image
          ? 'for the official operating-system tasks'
          : 'This page has none: see Real Linux, below.'}
      </span>
    </span>
  </label>

  <details>
    <summary>
      Other packs <span class="hint">{[...ticked.official, ...ticked.own].join(', ') || 'none'}</span>
    </summary>
    <div class="choices">
      {#each OFFICIAL as { id } (id)}
        <label class="choice"><input type="checkbox" value={id} bind:group={ticked.official} />{id}</label>
      {/each}
      {#each own as { id } (id)}
        <label class="choice"><input type="checkbox" value={id} bind:group={ticked.own} />{id}</label>
      {/each}
    </div>
  </details>

  <details>
    <summary>A model in the page <span class="hint">{ticked.models.join(', ') || 'none'}</span></summary>
    <div class="stack">
      <div class="choices">
        {#each downloads as { name, bytes } (name)}
          <label class="choice">
            <input type="checkbox" value={name} bind:group={ticked.models} />
            <span>{name} <span class="hint">{formatBytes(bytes)}</span></span>
          </label>
        {/each}
        {#each RUNTIMES as runtime (runtime.id)}{@render part(runtime)}{/each}
      </div>
      <p class="hint">
        A model is listed once this browser has downloaded it. Load one here, and then look again.
      </p>
      <form class="stack" onsubmit={(event) => event.preventDefault()}>
        <ModelPicker bind:choice={model} bind:secrets />
      </form>
      <div><button onclick={() => attempt(refresh)}>Look again</button></div>
    </div>
  </details>

  <Problem {error} />
  {#if lost.length > 0 && !progress}
    <p class="notice warn">Ticked, but not in this browser: {lost.join(', ')}. Preparing leaves that out.</p>
  {/if}
  {#if progress}
    <Loading {...progress} />
  {:else if isReady}
    <div class="notice good row spread" role="status">
      <p>
        {#if obstacle}
          <strong>This page can keep no more.</strong> The ticked packs are in this browser.
        {:else}
          <strong>Ready for class.</strong> All that is ticked is kept in this browser: {@render amount()}.
        {/if}
      </p>
      <button onclick={() => attempt(exportKit)}>Export as a kit</button>
    </div>
  {:else}
    <div class="row">
      <button class="primary" disabled={isReady === undefined && !error} onclick={() => attempt(keep)}>
        Prepare for class
      </button>
      <span class="hint">{@render amount()}</span>
    </div>
  {/if}

  <FileDrop label="Import a kit" {receive}>
    On each other machine, open this page once and drop the kit here.
    {#if needsNoNetwork}This browser can now do that with no network.{/if}
  </FileDrop>
  <Notes {notes} />
</section>

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 12rem), 1fr));
    gap: 0 1rem;
    overflow-wrap: anywhere;
  }
</style>
