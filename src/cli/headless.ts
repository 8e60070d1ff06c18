import { homedir } from 'node:os';
import path from 'node:path';

import type { ReadImageFile } from '../engines/shell/linux/image.ts';
import type { Forwarded } from '../models/servers/forwarding.ts';
import type { LaunchedPage, LaunchEvent } from '../run/launch-order.ts';
import { ensureBrowser, GPU_FLAGS } from './browser.ts';
import { DevTools } from './devtools.ts';
import { Forwarder } from './forwarder.ts';
import { openFence, type Fence } from './offline.ts';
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
} else {
  delete globalThis.toLauncher;
  delete globalThis.toForwarder;
}`;

/** A browser that has only just started may answer the first request with nothing. */
const FINDS_GPU =
  'Boolean((await navigator.gpu?.requestAdapter()) ?? (await navigator.gpu?.requestAdapter()))';

/** Each call is a script of its own, and the browser would otherwise keep tens of thousands of them compiled. */
const FORGET_SCRIPTS = '--js-flags=--no-compilation-cache';

type Listener = (event: LaunchEvent) => Promise<void>;
/** Runs code in the page once the app has loaded, as the body of a function of `page`. */
type Evaluate = (code: string) => Promise<unknown>;

interface BindingCall {
  name: string;
  payload: string;
  executionContextId: number;
}

interface Evaluated {
  result: { value?: unknown; description?: string };
  exceptionDetails?: { text: string };
}

/** What an order's page needs of this machine. */
export interface PageNeeds {
  findFile: FileFinder;
  image?: ReadImageFile;
  /** If present, the page can reach no other addresses. */
  onlyTo?: URL[];
  withGpu: boolean;
  /** True if the page will be called very many times. */
  manyCalls?: boolean;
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
 * The browser caches downloads by origin and by profile, so a launcher should use the same port and profile every
 * time. But two launchers that run at once can share neither. So each takes the first free port of a fixed range, and
 * the profile that belongs to that port.
 */
async function takeSlot(
  findFile: FileFinder,
  image?: ReadImageFile,
): Promise<{ server: AppServer; profile: string }> {
  for (let port = FIRST_PORT; port < FIRST_PORT + SLOTS; port++) {
    try {
      return {
        server: await serveApp(port, findFile, image),
        profile: path.join(cacheFolder(), `profile-${port}`),
      };
    } catch (error) {
      if (!isPortTaken(error)) throw error;
    }
  }
  throw new Error(`The ports from ${FIRST_PORT} to ${FIRST_PORT + SLOTS - 1} are all taken.`);
}

/**
 * The browser's own process sandbox often cannot run in a container or as root, and is then switched off. The page's
 * sandbox frames do not depend on it.
 */
async function startBrowser(executable: string, profile: string, more: string[] = []): Promise<DevTools> {
  async function start(...flags: string[]): Promise<DevTools> {
    const browser = new DevTools(executable, [`--user-data-dir=${profile}`, ...more, ...flags]);
    await browser.send('Target.setDiscoverTargets', { discover: true });
    return browser;
  }
  return process.getuid?.() === 0 ? start('--no-sandbox') : start().catch(() => start('--no-sandbox'));
}

async function openPage(
  browser: DevTools,
  url: string,
  listen: Listener,
  forwarder: Forwarder,
): Promise<Evaluate> {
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
    if (crashed.targetId === targetId) browser.fail(new Error('The page crashed.'));
  });
  browser.events.on('Runtime.bindingCalled', ({ name, payload, executionContextId }: BindingCall) => {
    const deliver = (value: unknown): Promise<unknown> =>
      send('Runtime.callFunctionOn', {
        functionDeclaration: '(piece) => fromForwarder(piece)',
        arguments: [{ value }],
        executionContextId,
      });
    if (name === 'toForwarder') void forwarder.take(JSON.parse(payload) as Forwarded, deliver);
    else listen(JSON.parse(payload) as LaunchEvent).catch((error: unknown) => browser.fail(error));
  });
  await Promise.all([
    send('Page.enable'),
    send('Runtime.enable'),
    send('Runtime.addBinding', { name: 'toLauncher' }),
    send('Runtime.addBinding', { name: 'toForwarder' }),
    send('Page.addScriptToEvaluateOnNewDocument', { source: PREPARE_PAGE }),
  ]);
  await send('Page.navigate', { url });

  return async (code) => {
    const expression = `benchtopReady.then(async (page) => ${code})`;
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
  { findFile, image, onlyTo, withGpu, manyCalls }: PageNeeds,
  listen: Listener,
): Promise<HeadlessPage> {
  const executable = ensureBrowser({ install: !onlyTo });
  const { server, profile } = await takeSlot(findFile, image);
  const forwarder = new Forwarder(onlyTo);
  let browser: DevTools | undefined;
  let fence: Fence | undefined;
  async function close(): Promise<void> {
    await browser?.close();
    fence?.close();
    forwarder.close();
    await server.close();
  }
  async function open(flags: string[] = []): Promise<Evaluate> {
    await browser?.close();
    const own = [...(fence?.flags ?? []), ...(manyCalls ? [FORGET_SCRIPTS] : [])];
    browser = await startBrowser(executable, profile, [...own, ...flags]);
    return openPage(browser, server.url, listen, forwarder);
  }
  try {
    fence = onlyTo && (await openFence([new URL(server.url), ...onlyTo]));
    let evaluate = await open(withGpu ? GPU_FLAGS : []);
    // On a machine with no GPU, those flags take away the software one too.
    if (withGpu && !(await evaluate(FINDS_GPU))) evaluate = await open();
    // The argument goes as text, because JSON read as code would give a key named `__proto__` another meaning.
    const call: HeadlessPage['call'] = (method, argument = null) =>
      evaluate(`page.${method}(JSON.parse(${JSON.stringify(JSON.stringify(argument))}))`);
    return { call, close };
  } catch (error) {
    await close();
    throw error;
  }
}
