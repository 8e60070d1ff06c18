import type { Drawn, LiveScene } from '../../scene.ts';
import type { Command } from '../../tools.ts';

/** Runs in the view's sandbox. It draws logged pages, and turns what a person does to them into commands. */

export interface Showing {
  scene: LiveScene;
  /** The page on which the scene's action was taken. It is present if the pointer should be animated on it. */
  before?: Drawn;
  playable: boolean;
}

declare const port: MessagePort;
declare const given: { style: string };

/** A run file is untrusted input, so only the tags and attributes that the sites use are drawn. */
const TAGS =
  /^(?:div|span|p|b|h[12]|a|header|nav|main|article|section|form|fieldset|legend|label|input|select|option|textarea|button|table|thead|tbody|tr|th|td)$/;
const ATTRIBUTES =
  /^(?:class|role|type|name|value|checked|selected|disabled|hidden|placeholder|rows|scope|(?:aria|data)-[a-z]+)$/;
const POINT_MS = 750;

type Field = HTMLInputElement | HTMLTextAreaElement;

document.head.append(Object.assign(document.createElement('style'), { textContent: given.style }));
const root = document.body.appendChild(document.createElement('div'));
const pointer = document.body.appendChild(
  Object.assign(document.createElement('div'), { className: 'pointer', hidden: true }),
);
/** Text that the person has typed, by id. It becomes actions when they next do something else. */
const typed = new Map<number, string>();
let shown: LiveScene | undefined;
let playable = false;
let timer: ReturnType<typeof setTimeout>;

const byId = (id?: number): HTMLElement | null => root.querySelector(`[data-id="${Number(id)}"]`);
const idOf = (element: Element | null): number => Number(element?.getAttribute('data-id') ?? NaN);

function build(drawn: Drawn): Node {
  if (!Array.isArray(drawn)) return new Text(String(drawn));
  const [tag, attributes, ...children] = drawn;
  const element = document.createElement(TAGS.test(tag) ? tag : 'span');
  for (const [name, value] of Object.entries(attributes))
    if (ATTRIBUTES.test(name)) element.setAttribute(name, value);
  element.append(...children.map(build));
  if (element instanceof HTMLAnchorElement) element.href = '#';
  if (element.matches('input, textarea'))
    (element as Field).value = typed.get(idOf(element)) ?? attributes.value ?? '';
  return element;
}

function show(page: Drawn): void {
  const active = document.hasFocus() ? idOf(document.activeElement) : undefined;
  root.replaceChildren(build(page));
  const dialog = root.querySelector('[aria-modal]');
  for (const behind of dialog ? root.querySelectorAll('[data-id]') : [])
    behind.toggleAttribute('inert', !dialog?.contains(behind));
  if (active === undefined) return;
  const kept = byId(active);
  (kept && !kept.inert
    ? kept
    : (dialog ?? root).querySelector<HTMLElement>(dialog ? '[data-id]' : 'main [data-id]')
  )?.focus({ preventScroll: true });
}

/** This avoids `scrollIntoView`, which would also scroll the page that holds the frame. */
function pointAt(element: HTMLElement): void {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollBy(0, top - innerHeight / 2);
  const box = element.getBoundingClientRect();
  element.classList.add('acted');
  pointer.hidden = false;
  pointer.style.translate = `${scrollX + box.left + Math.min(box.width / 2, 40)}px ${scrollY + box.top + box.height / 2}px`;
}

function settle(scene: LiveScene): void {
  const [part, parts] = scene.part;
  show(scene.page);
  if (scene.route !== shown?.route || part !== shown.part[0]) scrollTo(0, (root.scrollHeight * part) / parts);
  shown = scene;
  const target = byId(scene.deed?.id);
  if (target && !playable && !target.inert) pointAt(target);
  else pointer.hidden = true;
}

port.onmessage = ({ data }: MessageEvent<Showing>) => {
  clearTimeout(timer);
  playable = data.playable;
  if (!playable) typed.clear();
  if (data.before) show(data.before);
  const target = data.before && byId(data.scene.deed?.id);
  if (!target) return settle(data.scene);
  pointAt(target);
  timer = setTimeout(() => settle(data.scene), POINT_MS);
};

function send(...commands: Command[]): void {
  if (!playable) return;
  const typing = [...typed].map(([id, text]): Command => ({ tool: 'type', id, text }));
  typed.clear();
  port.postMessage([...typing, ...commands]);
}

addEventListener('submit', (event) => event.preventDefault());
addEventListener('beforeinput', (event) => playable || event.preventDefault());

addEventListener('input', ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    if (playable) send({ tool: 'select', id: idOf(target), option: target.selectedOptions[0]?.text ?? '' });
    else if (shown) show(shown.page);
  } else if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) {
    typed.set(idOf(target), target.value);
  }
});

addEventListener('click', (event) => {
  const target = (event.target as Element).closest('a, button, [type=checkbox], [type=radio]');
  if (!target) return;
  event.preventDefault();
  // A double click plays once.
  if (event.detail < 2) send({ tool: 'click', id: idOf(target) });
});

addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (key === 'Escape') send({ tool: 'press', key });
  if (
    key !== 'Enter' ||
    !(target instanceof HTMLInputElement) ||
    target.matches('[type=checkbox], [type=radio]')
  )
    return;
  event.preventDefault();
  // Enter goes to the field that was typed in last.
  typed.delete(idOf(target));
  typed.set(idOf(target), target.value);
  send({ tool: 'press', key });
});
