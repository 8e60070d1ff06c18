import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import {
  IMAGE_FORMAT,
  MANIFEST_FILE,
  nameOf,
  NOTICE_FILE,
  partPath,
  type ImageManifest,
} from '../../src/engines/shell/linux/image.ts';

const CHUNK_BYTES = 128 * 1024;
/** The folder of an image that holds its packages' source code, if it was built with `--sources`. */
export const SOURCES = 'sources';

const NOTICE = `This is Debian GNU/Linux 12 for i386, as a disk and a memory snapshot
for Benchtop.

It is not under Benchtop's licence. Each package keeps its own, which is
in licences/. Many are under the GNU GPL, among them Linux, bash and
coreutils. They come with no warranty. packages.tsv lists them. Their
programs are Debian's, unchanged.

Source code: sources.tsv names each source package, its version, and its
address in Debian's archive of all versions. A site that publishes an
image built with --sources also serves them itself, in image/sources/.
The scripts that put the image together are in scripts/image of
Benchtop's source.

If you give the image to others, or serve it, keep these notices with it
and offer the same source code.
`;

async function noticesIn(folder: string): Promise<string[]> {
  const found = await readdir(folder, { recursive: true, withFileTypes: true });
  return found
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) =>
      path.relative(folder, path.join(parentPath, name)).replaceAll(path.sep, '/'),
    )
    .filter((name) => !name.startsWith(`${SOURCES}/`))
    .sort();
}

/** Static hosts do not list folders. Debian's file names hold nothing that HTML would need escaped. */
async function indexSources(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const links = (await readdir(folder)).map((name) => `<li><a href="${name}">${name}</a>`);
  const head = '<!doctype html><html lang="en"><title>Source code of the Linux image</title><ul>';
  await writeFile(path.join(folder, 'index.html'), [head, ...links].join('\n'));
}

/** Writes the image as it is served: compressed parts, their manifest, and the notices. */
export async function publish(
  { work, snapshot, recipe }: { work: string; snapshot: Uint8Array; recipe: string },
  folder: string,
): Promise<ImageManifest> {
  async function writePart(bytes: Uint8Array): Promise<string> {
    const packed = await promisify(gzip)(bytes);
    const name = await nameOf(packed);
    await writeFile(path.join(folder, partPath(name)), packed);
    return name;
  }

  await rename(path.join(work, 'notices'), folder);
  const notices = [NOTICE_FILE, ...(await noticesIn(folder))];
  await indexSources(path.join(folder, SOURCES));
  await mkdir(path.join(folder, 'parts'));
  const disk = await readFile(path.join(work, 'disk.img'));
  const zeros = Buffer.alloc(CHUNK_BYTES);
  const chunks: Record<string, string> = {};
  for (let index = 0; index * CHUNK_BYTES < disk.length; index++) {
    const chunk = disk.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
    if (!chunk.equals(zeros)) chunks[index] = await writePart(chunk);
  }
  const parts = { snapshot: await writePart(snapshot), chunks };
  const id = await nameOf(Buffer.from(JSON.stringify(parts)));
  const manifest = {
    format: IMAGE_FORMAT,
    id,
    recipe,
    diskBytes: disk.length,
    chunkBytes: CHUNK_BYTES,
    ...parts,
    notices,
  };

  await writeFile(path.join(folder, NOTICE_FILE), NOTICE);
  await writeFile(path.join(folder, MANIFEST_FILE), JSON.stringify(manifest));
  return manifest;
}
