import { existsSync } from 'node:fs';
import { ensureBrowser } from '../../src/cli/browser.ts';

const HEADLESS_SHELL = '/usr/bin/chromium-headless-shell';

/**
 * Debian's Chromium without the browser's own interface, if it is installed. A profile or a start costs a fraction of
 * the CPU time there. Tests of what the browser keeps apart, stores or connects to use `ensureBrowser` instead.
 */
export const lightBrowser = () =>
  !process.env.BENCHTOP_BROWSER && existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : ensureBrowser();
