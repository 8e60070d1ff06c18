/**
 * Makes a double click, a double tap and a doubled Enter count as one press, on every button and link of the page.
 * A second click or tap is dropped whatever it lands on, because the first may have put something else in its place.
 */

const ACTS = 'button, a[href]';
/** Controls that people press fast on purpose. `data-repeats` marks one, or all within an element. */
const REPEATS = '[aria-pressed], [aria-expanded], [data-repeats]';
/** Within this, even a toggle acts once, because its press may be a move. */
const ONCE = '[data-once]';

/** For fingers and keys. A mouse's double click is recognised by the system, at the speed that its user has set. */
const DOUBLE_MS = 500;
const FINGER_PX = 20;

function actsOnce({ target }: Event): boolean {
  const control = target instanceof Element && target.closest(ACTS);
  return Boolean(control && (control.closest(ONCE) ?? !control.closest(REPEATS)));
}

function dialogOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest('dialog') : null;
}

/** A click that a key made has no `pointerType`. A dialog takes the focus as it opens, and gives it back as it closes. */
function isSecond(now: PointerEvent, before: PointerEvent): boolean {
  if (now.pointerType !== before.pointerType) return false;
  if (now.pointerType === 'mouse') return now.detail > 1;
  const isNear = now.pointerType
    ? Math.hypot(now.x - before.x, now.y - before.y) < FINGER_PX
    : now.target === before.target || dialogOf(now) !== dialogOf(before);
  return isNear && now.timeStamp - before.timeStamp < DOUBLE_MS;
}

export function dropDoublePresses(): void {
  let last: { click: PointerEvent; once: boolean } | undefined;
  const listen = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => unknown,
  ): void => addEventListener(name, (event) => event.isTrusted && listener(event), true);

  listen('click', (click) => {
    const once = actsOnce(click);
    const drop = last !== undefined && (last.once || once) && isSecond(click, last.click);
    last = { click, once: once || drop };
    if (!drop) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  });
  // Sliders, lists of options and the selection of text answer before the click does.
  listen('mousedown', (event) => event.detail > 1 && last?.once && event.preventDefault());
  // Whoever types or moves on between two presses means both.
  listen('keydown', ({ key }) => key === 'Enter' || key === ' ' || (last = undefined));
  listen('input', () => (last = undefined));
}
