// The page's own Linux image, for use offline and on other machines.
import { InputError, messageOf } from '../core/errors.ts';
import type { Manifest } from '../core/manifest.ts';
import { findImage, openImage } from '../engines/shell/linux/find.ts';
import type { ImageFiles } from '../engines/shell/linux/image.ts';
import { keepImage } from '../engines/shell/linux/kept.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { keepParts, keptParts, offlineObstacle } from './app-cache.ts';
import { collectImage, readImageFile } from './image-file.ts';

export type Progress = (text: string, fraction?: number) => void;

export const takesImage = ({ options = [] }: Manifest): boolean =>
  options.some(({ name }) => name === 'image');

/** The parts of the app that run the image. */
export const LINUX_PARTS = MANIFESTS.filter(takesImage).map(({ id }) => id);

/** All of the page's image. What its site serves is downloaded. */
export async function gatherImage(onProgress: Progress): Promise<ImageFiles> {
  const address = await findImage();
  if (!address) throw new InputError('This page has no Linux image.');
  return collectImage(openImage(address), (fraction) => onProgress('Reading the Linux image', fraction));
}

/** Keeps the image in a file, and the code that runs it. Gives a note that says how far that went. */
export async function importImage(file: File, onProgress: Progress): Promise<string> {
  onProgress(`Checking ${file.name}`);
  const image = await readImageFile(file);
  onProgress('Keeping the Linux image');
  await keepImage(image);
  const obstacle =
    offlineObstacle() ??
    (await keepParts([...(await keptParts()), ...LINUX_PARTS], (fraction) =>
      onProgress('Keeping the app', fraction),
    ).catch(messageOf));
  return obstacle
    ? `${file.name} is kept, but the page is not ready to work offline. ${obstacle}`
    : `${file.name} is kept, and works offline.`;
}
