import type { LaunchEnding, LaunchedPage } from '../run/launch-order.ts';
import type { HeadlessPage } from './headless.ts';

/** Ctrl-C, `kill`, and a terminal that is closed. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Gives the order to the page. A signal stops the run there, so that episodes in flight are written too. */
export async function drive(
  page: HeadlessPage,
  method: keyof LaunchedPage,
  order: unknown,
): Promise<LaunchEnding> {
  const stop = (): void => void page.call('stop').catch(() => undefined);
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return (await page.call(method, order)) as LaunchEnding;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}
