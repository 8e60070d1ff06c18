<script lang="ts">
  import { watchUnsaved } from '../store/unsaved.ts';
  import { imageAmong, keepImage } from './dropped-image.ts';
  import Home from './pages/Home.svelte';
  import Loading from './parts/Loading.svelte';
  import { NOT_LOADED } from './parts/not-loaded.ts';
  import Problem from './parts/Problem.svelte';
  import ThemeSwitch from './parts/ThemeSwitch.svelte';
  import { href, MANUAL, readStep, splitAddress } from './routes.ts';

  const LINKS = [
    { address: href.home, label: 'Demo', sections: [undefined, 'demo'] },
    { address: href.quick, label: 'Quick check', sections: ['quick'] },
    { address: href.newExperiment, label: 'Experiment', sections: ['experiment'] },
    { address: href.newRun, label: 'New run', sections: ['new', 'work', 'paper'] },
    { address: href.runs, label: 'Runs', sections: ['runs', 'compare', 'leaderboard', 'gallery'] },
    { address: href.classroom(), label: 'Classroom', sections: ['classroom'] },
  ];

  /** Sections of the app that are loaded on demand. Each is given the rest of the address. */
  const APART = new Map([
    ['shared', () => import('./share/OpenLink.svelte')],
    ['open', () => import('./share/OpenAddress.svelte')],
    ['gallery', () => import('./gallery/Gallery.svelte')],
    ['classroom', () => import('./classroom/Classroom.svelte')],
  ]);

  let hash = $state(location.hash);
  let main: HTMLElement;
  let unsaved = $state<string>();
  watchUnsaved((cause) => (unsaved = cause));
  const [section, ...rest] = $derived(splitAddress(hash) ?? ['unknown']);

  function navigate(): void {
    hash = location.hash;
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function allowFiles(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }

  /** A Linux image may be dropped anywhere. */
  function drop(event: DragEvent): void {
    allowFiles(event);
    const file = imageAmong(event.dataTransfer?.files);
    if (file) keepImage(file);
  }
</script>

<svelte:window onhashchange={navigate} ondragover={allowFiles} ondrop={drop} />

<header>
  <a class="name" href={href.home}>
    <img src="icon.svg" alt="" width="22" height="22" /><span>Benchtop</span>
  </a>
  <nav aria-label="Main">
    {#each LINKS as { address, label, sections } (address)}
      <a href={address} aria-current={sections.some((name) => name === section) ? 'page' : undefined}>
        {label}
      </a>
    {/each}
  </nav>
  <!-- A tab of its own, because leaving this page would stop a run. -->
  <a class="manual" href={MANUAL} target="_blank">Manual</a>
  <ThemeSwitch />
</header>

<main class="stack" tabindex="-1" bind:this={main}>
  {#if unsaved}
    {#await import('./pages/lazy.ts') then { Unsaved }}<Unsaved cause={unsaved} />{/await}
  {/if}
  {#key hash}
    {#if section === undefined || section === 'demo'}
      <Home env={rest[0]} player={rest[1]} />
    {:else if APART.has(section)}
      {#await APART.get(section)?.()}
        <Loading />
      {:then page}
        {#if page}<page.default parts={rest} />{/if}
      {:catch}
        <Problem error={NOT_LOADED} />
      {/await}
    {:else}
      {#await import('./pages/lazy.ts')}
        <Loading />
      {:then pages}
        {const [id, pack, task, trial, step] = $derived(rest)}
        {#if section === 'new'}
          <pages.NewRun />
        {:else if section === 'paper'}
          <pages.Paper />
        {:else if section === 'work'}
          <pages.OwnWork env={id} />
        {:else if section === 'quick' || section === 'experiment'}
          {#if id}<pages.ExperimentPage {id} />{:else}<pages.NewExperiment quick={section === 'quick'} />{/if}
        {:else if section === 'storage'}
          <pages.Storage />
        {:else if section === 'leaderboard'}
          <pages.Leaderboard />
        {:else if section === 'compare'}
          <pages.Compare ids={rest} />
        {:else if section !== 'runs'}
          <h1>There is no such page</h1>
        {:else if id && pack && task}
          <pages.EpisodePage {id} place={{ pack, task, trial: Number(trial ?? 0) }} step={readStep(step)} />
        {:else if id}
          <pages.RunPage {id} />
        {:else}
          <pages.Runs />
        {/if}
      {:catch}
        <Problem error={NOT_LOADED} />
      {/await}
    {/if}
  {/key}
</main>

<footer class="row hint">
  <a href={href.storage}>Offline and backup</a>
  <a href="third-party.txt">Third-party notices</a>
</footer>

<style>
  header,
  main,
  footer {
    max-width: 84rem;
    margin-inline: auto;
    padding-inline: clamp(0.75rem, 3vw, 2rem);
  }
  header {
    display: flex;
    align-items: center;
    gap: clamp(0.4rem, 2vw, 1.5rem);
    padding-block: 0.7rem;
  }
  main {
    padding-block: 0.5rem;
    outline: none;
  }
  footer {
    gap: 1.2rem;
    padding-bottom: 0.5rem;
  }
  footer a {
    padding-block: 0.2rem;
    text-decoration: underline;
  }
  a {
    color: inherit;
    text-decoration: none;
    white-space: nowrap;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    font-weight: 700;
  }
  nav {
    display: flex;
    flex: 1;
  }
  nav a {
    padding: 0.3rem clamp(0.4rem, 1.5vw, 0.75rem);
    border-radius: var(--radius);
    color: var(--muted);
  }
  .manual {
    margin-left: auto;
    color: var(--muted);
  }
  .manual:hover,
  nav a:hover,
  nav a[aria-current] {
    color: var(--text);
  }
  nav a[aria-current] {
    background: var(--line);
  }
  @media (max-width: 40rem) {
    header {
      flex-wrap: wrap;
      padding-block: 0.3rem;
      row-gap: 0;
    }
    nav {
      flex: 1 0 100%;
      flex-wrap: wrap;
      justify-content: space-between;
      order: 1;
      font-size: 0.8rem;
    }
    nav a {
      padding-inline: 0.22rem;
    }
  }
</style>
