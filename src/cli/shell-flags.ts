import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { MANIFEST_FILE, type ReadImageFile } from '../engines/shell/linux/image.ts';
import { ENGINES } from '../engines/shell/shell.ts';
import { InputError } from '../core/errors.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { checkImageSize, readerOf, readImageFile } from '../offline/image-file.ts';
import { choiceFlag } from './flags.ts';
import { IMAGE_FOLDER, imageIn } from './server.ts';
import { tell } from './terminal.ts';

const WEB_ADDRESS = /^https?:\/\//;

/** Opens the folder or the file of a Linux image. A file is checked whole. */
export async function openLocalImage(place: string): Promise<ReadImageFile> {
  if (existsSync(path.join(place, MANIFEST_FILE))) return imageIn(path.resolve(place));
  if (!existsSync(place) || !statSync(place).isFile()) {
    throw new InputError(
      `There is no Linux image in ${place}. Build one with "npm run image", name one with --image, or use --engine lite.`,
    );
  }
  checkImageSize(place, statSync(place).size);
  return readerOf(await readImageFile(new File([await readFile(place)], place)));
}

/** The run's options for the shell, and the image to serve if `--image` names one on this machine. */
export async function readShellFlags(flags: { engine?: string; image?: string }): Promise<{
  options: Record<string, string>;
  image?: ReadImageFile;
}> {
  const { image } = flags;
  const engine = choiceFlag('engine', flags.engine, ENGINES);
  const options: Record<string, string> = engine ? { engine } : {};
  if (engine === 'webcontainer') {
    const terms = MANIFESTS.flatMap(({ options = [] }) => options)
      .find(({ name }) => name === 'engine')
      ?.choices?.find(({ value }) => value === engine);
    tell(`${terms?.label}: ${terms?.hint}`);
  }
  if (image && WEB_ADDRESS.test(image)) return { options: { ...options, image } };
  return {
    options,
    image: image || engine === 'linux' ? await openLocalImage(image ?? IMAGE_FOLDER) : undefined,
  };
}
