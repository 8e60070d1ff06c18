/** Keeps the screen on, where the browser allows it, until the function that it gives is called. */
export function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  // The browser drops the lock whenever the tab is hidden.
  function request(): void {
    if (!document.hidden) lock = navigator.wakeLock?.request('screen').catch(() => undefined);
  }
  request();
  document.addEventListener('visibilitychange', request);
  return () => {
    document.removeEventListener('visibilitychange', request);
    void lock?.then((held) => held?.release());
  };
}
