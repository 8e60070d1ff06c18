import * as z from 'zod/mini';

/** Rises when the snapshot stops fitting this code: with a new v86, or new requests to the guest. */
export const IMAGE_FORMAT = 1;
export const MANIFEST_FILE = 'image.json';

const partName = z.string().check(z.regex(/^[0-9a-f]{16}$/));

export const manifestSchema = z.object({
  format: z.number(),
  /** Names the snapshot and the disk together: neither is valid with another. */
  id: z.string(),
  /** Names the build scripts, so that a build can tell whether it is up to date. */
  recipe: z.string(),
  snapshot: partName,
  diskBytes: z.number(),
  chunkBytes: z.number(),
  /** The disk's chunks by position. One that is absent is all zeros. */
  chunks: z.record(z.string(), partName),
});
export type ImageManifest = z.infer<typeof manifestSchema>;

/** Reads one file of an image, by its path within the image's folder. */
export type ReadImageFile = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** Parts are gzip files, but a server that sees `.gz` may unpack them on the way. */
export const partPath = (name: string): string => `parts/${name}.bin`;

/** A part is named after its content, so it can be checked, and cached for good. */
export async function nameOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes), 0, 8);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function parseManifest(bytes: Uint8Array): ImageManifest {
  let manifest: ImageManifest;
  try {
    manifest = manifestSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error(`${MANIFEST_FILE} does not describe a Linux image. Build one with "npm run image".`, {
      cause,
    });
  }
  if (manifest.format !== IMAGE_FORMAT) {
    throw new Error('The Linux image is for another version of Benchtop. Build it again: "npm run image".');
  }
  return manifest;
}

export async function readPart(read: ReadImageFile, name: string): Promise<ArrayBuffer> {
  const packed = await read(partPath(name));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).arrayBuffer();
}
