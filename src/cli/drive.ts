import type { LaunchEnding, LaunchedPage } from '../run/launch-order.ts';
import type { HeadlessPage } from './headless.ts';
import { onStopSignal } from './signals.ts';

/** Gives the order to the page. A signal stops the run there, so that episodes in flight are written too. */
export async function drive(
  page: HeadlessPage,
  method: keyof LaunchedPage,
  order: unknown,
): Promise<LaunchEnding> {
  const unlisten = onStopSignal(() => void page.call('stop').catch(() => undefined));
  try {
    return (await page.call(method, order)) as LaunchEnding;
  } finally {
    unlisten();
  }
}
