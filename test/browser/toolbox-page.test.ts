import { mount, unmount } from 'svelte';
import { expect, test } from 'vitest';
import { TOOLS } from '../../src/envs/toolbox/tools.ts';
import WebPage from '../../src/envs/toolbox/ui/WebPage.svelte';

const nodes = [
  { type: 'field', name: 'code', label: 'Code', value: '' },
  { type: 'button', text: 'Look up', url: 'https://site.example' },
];

test.each([
  ['browser_enter', TOOLS],
  ['browser_click', TOOLS.filter(({ name }) => name !== 'browser_enter')],
])("Enter in a page's field plays %s, by the tools on offer", async (tool, tools) => {
  const played = [];
  const target = document.body.appendChild(document.createElement('div'));
  const page = { url: 'https://site.example', title: 'Site', nodes, inBrowser: true };
  const view = mount(WebPage, {
    target,
    props: { page, tools, open: true, play: (call) => played.push(call.tool) },
  });
  target.querySelector('input').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  await unmount(view);
  expect(played).toEqual([tool]);
});
