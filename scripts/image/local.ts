import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { IMAGE_FOLDER, imageIn } from '../../src/cli/server.ts';
import { MANIFEST_FILE } from '../../src/engines/shell/linux/image.ts';
import { LinuxShell } from '../../src/engines/shell/linux/linux-shell.ts';

export const hasImage = (): boolean => existsSync(path.join(IMAGE_FOLDER, MANIFEST_FILE));

export const readWasm = (): Promise<BufferSource> =>
  readFile(createRequire(import.meta.url).resolve('v86/build/v86.wasm'));

/** The `linux` engine in this Node process, on the image that `npm run image` built. */
export async function startLocalLinux(): Promise<LinuxShell> {
  if (!hasImage()) throw new Error('The linux engine needs its image. Build it with "npm run image".');
  return LinuxShell.start(imageIn(IMAGE_FOLDER), readWasm());
}
