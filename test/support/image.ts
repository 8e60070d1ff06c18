import { gzipSync } from 'node:zlib';
import { IMAGE_FORMAT, nameOf, partPath } from '../../src/engines/shell/linux/image.ts';
import { writeImageFile } from '../../src/offline/image-file.ts';

/** The files of an image that has the right form, and does not boot. */
export async function tinyImage(id, changes = {}) {
  const files = new Map([['NOTICE.txt', new Blob([`The notice of ${id}`])]]);
  async function part(text) {
    const packed = gzipSync(text, { level: 0 });
    const name = await nameOf(packed);
    files.set(partPath(name), new Blob([packed]));
    return name;
  }
  const manifest = {
    format: IMAGE_FORMAT,
    id,
    recipe: '',
    diskBytes: 1024,
    chunkBytes: 512,
    snapshot: await part(`memory of ${id}`),
    chunks: { 0: await part('a shared chunk') },
    notices: ['NOTICE.txt'],
    ...changes,
  };
  return files.set('image.json', new Blob([JSON.stringify(manifest)]));
}

export const imageBytes = async (files) => Buffer.from(await (await writeImageFile(files)).arrayBuffer());

/** A copy of the bytes in which the text begins with another letter. */
export function spoil(bytes, text) {
  const copy = Buffer.from(bytes);
  copy.write('7', copy.lastIndexOf(text));
  return copy;
}
