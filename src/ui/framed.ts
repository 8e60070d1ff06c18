/** Whether a page of another origin has this one in a frame, at any depth. A host may send no header that forbids it. */
export function isFramedByStranger(view: Window = window): boolean {
  return view !== view.parent && (!view.frameElement || isFramedByStranger(view.parent));
}

/** What a frame shows in place of the app. */
export function refuseFrame(): void {
  const link = Object.assign(document.createElement('a'), {
    href: location.href,
    target: '_blank',
    textContent: 'Open it in a tab of its own.',
  });
  const notice = Object.assign(document.createElement('p'), { className: 'notice' });
  notice.append("Benchtop does not run inside another site's page, because it may hold your keys. ", link);
  document.body.replaceChildren(notice);
}
