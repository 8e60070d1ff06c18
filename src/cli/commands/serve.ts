import { spawn } from 'node:child_process';
import { InputError } from '../../core/errors.ts';
import { integerFlag, parseFlags } from '../flags.ts';
import type { PreparePage } from '../main.ts';
import { isPortTaken, serveApp } from '../server.ts';
import { openLocalImage } from '../shell-flags.ts';
import { tell } from '../terminal.ts';

/** The port is fixed because the browser stores runs separately for each origin. */
const DEFAULT_PORT = 4747;

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

function openInBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => tell('Open that address in your browser.'))
    .unref();
}

export async function serve(args: string[], preparePage?: PreparePage): Promise<number> {
  const { values } = parseFlags({
    args,
    options: { port: { type: 'string' }, open: { type: 'boolean' }, image: { type: 'string' } },
  });
  const port = integerFlag('port', values.port, 0, 65_535) ?? DEFAULT_PORT;
  const image = values.image ? await openLocalImage(values.image) : undefined;
  await preparePage?.();
  const { url } = await serveApp(port, undefined, image).catch((error: unknown) => {
    if (!isPortTaken(error)) throw error;
    throw new InputError(
      `Port ${port} is taken. If Benchtop is not already there, choose another with --port; each port has its own stored runs.`,
    );
  });
  console.log(url);
  tell('Benchtop is being served. Press Ctrl-C to stop.');
  if (values.open && process.stdout.isTTY) openInBrowser(url);
  return 0;
}
