import * as z from 'zod/mini';
import { sha256 } from '../../../lib/digest.ts';

/**
 * Increase this when old snapshots stop working with this code: after an upgrade of v86, or a new kind of request to
 * the guest.
 */
export const IMAGE_FORMAT = 1;
export const MANIFEST_FILE = 'image.json';
export const NOTICE_FILE = 'NOTICE.txt';

const partName = z.string().check(z.regex(/^[0-9a-f]{16}$/));
const noticePath = z.string().check(z.regex(/^(\w[\w.+-]*\/)*\w[\w.+-]*$/));

export const manifestSchema = z.object({
  format: z.number(),
  /** Identifies the snapshot and the disk together, because each is valid only with the other. */
  id: z.string(),
  /** A hash of the build scripts, by which a build can tell whether the image is up to date. */
  recipe: z.string(),
  snapshot: partName,
  diskBytes: z.number(),
  chunkBytes: z.number(),
  /** The disk's chunks by position. One that is absent is all zeros. */
  chunks: z.record(z.string(), partName),
  /** The paths of the licences and package lists, which go wherever the image goes. Older images list none. */
  notices: z.optional(z.array(noticePath)),
});
export type ImageManifest = z.infer<typeof manifestSchema>;

/** Reads one file of an image, by its path within the image's folder. */
export type ReadImageFile = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** A whole image: its files by path. */
export type ImageFiles = Map<string, Blob>;

export const isPart = (path: string): boolean => path.startsWith('parts/');

/** Parts are gzip files. They are named `.bin` because some servers unpack a `.gz` file on the way. */
export const partPath = (name: string): string => `parts/${name}.bin`;

/** A part is named after its content, so it can be checked, and cached for good. */
export async function nameOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return (await sha256(bytes)).slice(0, 16);
}

export const noticesOf = ({ notices }: ImageManifest): string[] => notices ?? [NOTICE_FILE, 'packages.tsv'];

/** The paths of all that an image consists of, but for its manifest. */
export function contentsOf(manifest: ImageManifest): string[] {
  const parts = [manifest.snapshot, ...Object.values(manifest.chunks)].map(partPath);
  return [...new Set([...parts, ...noticesOf(manifest)])];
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
