import type { LaunchEnding, LaunchedPage } from '../run/launch-order.ts';
import type { HeadlessPage } from './headless.ts';

/** Gives the order to the page. Ctrl-C stops the run there, so that episodes in flight are written too. */
export async function drive(
  page: HeadlessPage,
  method: keyof LaunchedPage,
  order: unknown,
): Promise<LaunchEnding> {
  const stop = (): void => void page.call('stop').catch(() => undefined);
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return (await page.call(method, order)) as LaunchEnding;
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
