import { homedir } from 'node:os';
import path from 'node:path';

import type { LaunchedPage, LaunchEvent } from '../run/launch-order.ts';
import { ensureBrowser } from './browser.ts';
import { DevTools } from './devtools.ts';
import { isPortTaken, serveApp, type AppServer, type FileFinder } from './server.ts';

const FIRST_PORT = 4748;
const SLOTS = 64;

/** Runs before the page's own code, and gives it the launcher's side of `LaunchGlobals`. */
const PREPARE_PAGE = `if (window === top) {
  globalThis.tellLauncher = async (event) => toLauncher(JSON.stringify(event));
  globalThis.benchtopReady = new Promise((set, fail) => {
    Object.defineProperty(globalThis, 'benchtop', { set });
    setTimeout(fail, 120000, new Error('The page did not load.'));
  });
}`;

type Listener = (event: LaunchEvent) => Promise<void>;

interface Evaluated {
  result: { value?: unknown; description?: string };
  exceptionDetails?: { text: string };
}

export interface HeadlessPage {
  /** Calls one of the page's functions. The argument and the result are JSON. */
  call(method: keyof LaunchedPage, argument?: unknown): Promise<unknown>;
  close(): Promise<void>;
}

function cacheFolder(): string {
  return (
    process.env.BENCHTOP_CACHE ??
    path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), 'benchtop')
  );
}

/**
 * Downloads are cached per origin and profile, so both must be the same from run to run, yet two launchers
 * cannot share either. Each takes the first free port of a fixed range, and the profile that belongs to it.
 */
async function takeSlot(
  findFile: FileFinder,
  imageFolder?: string,
): Promise<{ server: AppServer; profile: string }> {
  for (let port = FIRST_PORT; port < FIRST_PORT + SLOTS; port++) {
    try {
      return {
        server: await serveApp(port, findFile, imageFolder),
        profile: path.join(cacheFolder(), `profile-${port}`),
      };
    } catch (error) {
      if (!isPortTaken(error)) throw error;
    }
  }
  throw new Error(`The ports from ${FIRST_PORT} to ${FIRST_PORT + SLOTS - 1} are all taken.`);
}

/** Containers and root's account often cannot run the browser's own sandbox. The page's sandboxes hold without it. */
async function startBrowser(executable: string, profile: string): Promise<DevTools> {
  async function start(...flags: string[]): Promise<DevTools> {
    const browser = new DevTools(executable, [`--user-data-dir=${profile}`, ...flags]);
    await browser.send('Target.setDiscoverTargets', { discover: true });
    return browser;
  }
  return process.getuid?.() === 0 ? start('--no-sandbox') : start().catch(() => start('--no-sandbox'));
}

async function openPage(browser: DevTools, url: string, listen: Listener): Promise<HeadlessPage['call']> {
  const { targetInfos } = await browser.send<{ targetInfos: { type: string; targetId: string }[] }>(
    'Target.getTargets',
  );
  const { targetId } =
    targetInfos.find(({ type }) => type === 'page') ??
    (await browser.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' }));
  const { sessionId } = await browser.send<{ sessionId: string }>('Target.attachToTarget', {
    targetId,
    flatten: true,
  });
  const send = <T>(method: string, params?: object): Promise<T> => browser.send(method, params, sessionId);

  browser.events.on('Target.targetCrashed', (crashed: { targetId: string }) => {
    if (crashed.targetId === targetId)
      browser.fail(new Error('The page crashed. To go on, run the same command with --resume.'));
  });
  browser.events.on('Runtime.bindingCalled', ({ payload }: { payload: string }) => {
    listen(JSON.parse(payload) as LaunchEvent).catch((error: unknown) => browser.fail(error));
  });
  await Promise.all([
    send('Page.enable'),
    send('Runtime.enable'),
    send('Runtime.addBinding', { name: 'toLauncher' }),
    send('Page.addScriptToEvaluateOnNewDocument', { source: PREPARE_PAGE }),
  ]);
  await send('Page.navigate', { url });

  return async (method, argument) => {
    const expression = `benchtopReady.then((page) => page.${method}(${JSON.stringify(argument)}))`;
    const { result, exceptionDetails } = await send<Evaluated>('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description ?? exceptionDetails.text);
    return result.value;
  };
}

/** Opens the app in a headless browser, ready to take a launch order. */
export async function openHeadless(
  findFile: FileFinder,
  listen: Listener,
  imageFolder?: string,
): Promise<HeadlessPage> {
  const executable = ensureBrowser();
  const { server, profile } = await takeSlot(findFile, imageFolder);
  let browser: DevTools | undefined;
  async function close(): Promise<void> {
    await browser?.close();
    await server.close();
  }
  try {
    browser = await startBrowser(executable, profile);
    return { call: await openPage(browser, `${server.url}#/runs`, listen), close };
  } catch (error) {
    await close();
    throw error;
  }
}
