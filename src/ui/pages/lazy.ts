/** The pages that the opening one does not need. They load together, on first use. */
export { default as Compare } from './Compare.svelte';
export { default as EpisodePage } from './EpisodePage.svelte';
export { default as NewRun } from './NewRun.svelte';
export { default as OwnWork } from './OwnWork.svelte';
export { default as Paper } from './Paper.svelte';
export { default as RunPage } from './RunPage.svelte';
export { default as Runs } from './Runs.svelte';
export { default as ExperimentPage } from './ExperimentPage.svelte';
export { default as NewExperiment } from './NewExperiment.svelte';
export { default as Leaderboard } from './Leaderboard.svelte';
export { default as Unsaved } from '../storage/Unsaved.svelte';
export { default as Storage } from '../storage/Storage.svelte';
export { linux } from '../linux/linux.svelte.ts';
