<script lang="ts">
  import Request from '../kit/Request.svelte';
  import type { ViewProps } from '../kit/view.ts';
  import type { ToolboxScene } from './scene.ts';
  import { answerTool } from './tools.ts';
  import Calls from './ui/Calls.svelte';
  import Files from './ui/Files.svelte';
  import WebPage from './ui/WebPage.svelte';

  const { scene, initial, steps, play, send, tools, typed, request }: ViewProps<ToolboxScene> = $props();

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

<Request {request} />
{#if step}<Calls {step} {play} brief={isOnPage} />{/if}
{#if page}<WebPage {page} {play} {send} {tools} {typed} open={isOnPage} />{/if}
<Files files={scene.files} hiddenUntil={scene.hiddenUntil} {previews} {changed} {play} />
