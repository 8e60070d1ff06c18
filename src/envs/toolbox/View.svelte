<script lang="ts">
  import type { ViewProps } from '../../common/view.ts';
  import type { ToolboxScene } from './scene.ts';
  import { answerTool } from './tools/declarations.ts';
  import Calls from './view/Calls.svelte';
  import Files from './view/Files.svelte';
  import WebPage from './view/WebPage.svelte';

  const { scene, initial, steps, play }: ViewProps<ToolboxScene> = $props();

  const scenes = $derived([
    initial,
    ...steps.flatMap(({ turn }) => (turn.scene as ToolboxScene | undefined) ?? []),
  ]);
  const previews = $derived(new Map(scenes.flatMap((each) => each.previews)));
  const changed = $derived(scenes.findLast((each) => each.previews.length > 0)?.previews[0]?.[0]);
  const page = $derived(scenes.findLast((each) => each.page)?.page);
  const step = $derived(
    steps.findLast(({ action }) => action.calls.some(({ tool }) => tool !== answerTool.name)),
  );
  const isOnPage = $derived((step?.turn.scene as ToolboxScene | undefined)?.page !== undefined);
</script>

{#if step}<Calls {step} {play} brief={isOnPage} />{/if}
{#if page}<WebPage {page} {play} open={isOnPage} />{/if}
<Files files={scene.files} {previews} {changed} {play} />
