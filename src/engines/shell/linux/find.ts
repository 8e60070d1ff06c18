import { imageAt } from './download.ts';
import { MANIFEST_FILE, parseManifest, type ReadImageFile } from './image.ts';
import { readKeptImage } from './kept.ts';

/** Where the page's own site serves an image, relative to the page. */
export const SERVED_IMAGE = 'image/';
/** The address of the kept image is this and its id, so that a machine of an earlier image is not used again. */
const KEPT = 'kept:';

export const isKept = (address: string): boolean => address.startsWith(KEPT);

export const openImage = (address: string): ReadImageFile =>
  isKept(address) ? readKeptImage : imageAt(address);

async function findKept(): Promise<string> {
  return KEPT + parseManifest(await readKeptImage(MANIFEST_FILE)).id;
}

/** The manifest must parse as JSON, because some servers answer every address with an HTML page. */
async function findServed(): Promise<string> {
  const address = new URL(SERVED_IMAGE, document.baseURI).href;
  JSON.parse(new TextDecoder().decode(await imageAt(address)(MANIFEST_FILE)));
  return address;
}

/** The address of the page's own image: the one that this browser keeps, or else the one that its site serves. */
export function findImage(): Promise<string | undefined> {
  return findKept()
    .catch(findServed)
    .catch(() => undefined);
}
