import { flushSync, mount, unmount, type Component } from 'svelte';
import type { Opening, Sight } from '../site.ts';
import Admin from '../sites/admin/Admin.svelte';
import Forum from '../sites/forum/Forum.svelte';
import Mail from '../sites/mail/Mail.svelte';
import Office from '../sites/Office.svelte';
import { reactive, visit } from '../sites/visit.svelte.ts';
import Travel from '../sites/travel/Travel.svelte';
import type { Command } from '../../tools.ts';
import { carryOut } from './driver.ts';
import { draw } from './draw.ts';
import { describePage, restartIds } from './tree.ts';

/** Runs in the sandbox: a site, and the driver that observes it and acts on it. */

declare const port: MessagePort;
declare const given: { style: string };

const SITES = { mail: Mail, travel: Travel, forum: Forum, admin: Admin, office: Office };

let state = {};
let mounted: object | undefined;
let crash: string | undefined;

addEventListener('error', ({ message }) => (crash = message));
addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault());
addEventListener('submit', (event) => event.preventDefault());
document.head.append(Object.assign(document.createElement('style'), { textContent: given.style }));
const root = document.body.appendChild(document.createElement('div'));

function open({ site, state: initial, notice = '' }: Opening): Pick<Sight, 'told' | 'failed'> {
  if (mounted) void unmount(mounted);
  visit.restart();
  visit.notice = notice;
  restartIds();
  state = reactive(initial);
  mounted = mount(SITES[site] as Component<{ data: object }>, { target: root, props: { data: state } });
  return { told: '', failed: false };
}

/**
 * Sites have no timers and make no requests, so the DOM is final once Svelte has flushed. There is no need to wait
 * for a paint.
 */
function step(order: Opening | Command): Sight {
  const deed = 'tool' in order ? carryOut(order) : open(order);
  flushSync();
  if (crash) throw new Error(crash);
  return {
    ...deed,
    route: visit.route,
    title: document.querySelector('h1')?.textContent ?? '',
    lines: describePage(),
    page: draw(root),
    state: JSON.parse(JSON.stringify(state)),
  };
}

port.onmessage = ({ data }: MessageEvent<Opening | Command>) => {
  try {
    port.postMessage(step(data));
  } catch (error) {
    port.postMessage(String(error));
  }
};
