import { homedir } from 'node:os';
import path from 'node:path';
import { chromium, type Page } from 'playwright-core';
import type { LaunchEvent } from '../run/launch-order.ts';
import { ensureBrowser, QUIET_FLAGS } from './browser.ts';
import { isPortTaken, serveApp, type AppServer, type FileFinder } from './server.ts';

const FIRST_PORT = 4748;
const SLOTS = 64;

export interface HeadlessPage {
  page: Page;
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

/** Opens the app in a headless browser, ready to take a launch order. */
export async function openHeadless(
  findFile: FileFinder,
  listen: (event: LaunchEvent) => Promise<void>,
  imageFolder?: string,
): Promise<HeadlessPage> {
  const executablePath = ensureBrowser();
  const { server, profile } = await takeSlot(findFile, imageFolder);
  let closeBrowser: (() => Promise<void>) | undefined;
  async function close(): Promise<void> {
    await closeBrowser?.();
    await server.close();
  }
  try {
    const args = [...QUIET_FLAGS, '--enable-unsafe-webgpu'];
    const context = await chromium.launchPersistentContext(profile, {
      executablePath,
      args,
      handleSIGINT: false,
      handleSIGTERM: false,
    });
    closeBrowser = () => context.close();
    const page = context.pages()[0] ?? (await context.newPage());
    await page.exposeFunction('tellLauncher', listen);
    await page.goto(`${server.url}#/runs`);
    await page.waitForFunction(() => 'benchtop' in globalThis);
    return { page, close };
  } catch (error) {
    await close();
    throw error;
  }
}
