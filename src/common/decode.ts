import { InputError } from '../core/errors.ts';
import type { TextFile } from '../core/pack.ts';

export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** Decodes UTF-8, or the UTF-16 that Windows tools write, and drops a byte-order mark. */
export function decodeFile(name: string, bytes: Uint8Array): TextFile {
  try {
    // Streaming leaves out a last character that is cut in half, so that a cut-off file is reported as that.
    return {
      name,
      text: new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: true }),
    };
  } catch {
    throw new InputError(`${name} is not UTF-8 text. If it is a text file, save it again as UTF-8.`);
  }
}
