import { InputError } from '../../core/errors.ts';
import { encodingOf } from '../decode.ts';
import { decodeStrictly, guessCodePage } from './code-pages.ts';

const SAMPLE_LENGTH = 8192;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x07\x0e-\x19]/g;

const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** UTF-16 with no mark shows in its zeros, which stand on one side of each pair. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_LENGTH);
  const zeros = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(odd - even) <= Math.max(1, sample.length / 100, (odd + even) / 2)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = '';
  for (let at = 4; at + 4 <= bytes.length; at += 4) {
    const point = view.getUint32(at, littleEndian);
    text += point > 0x10ffff ? '\0' : String.fromCodePoint(point);
  }
  return text;
}

function decode(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 4).join();
  if (mark === '255,254,0,0' || mark === '0,0,254,255') return decodeUtf32(bytes, bytes[0] === 255);
  const marked = encodingOf(bytes);
  const wide = marked === 'utf-8' ? unmarkedUtf16(bytes) : marked;
  if (wide) return new TextDecoder(wide).decode(bytes);

  const text = new TextDecoder().decode(bytes);
  if (!text.includes('\ufffd') || decodeStrictly('utf-8', bytes)?.length === text.length) return text;
  // A few bad bytes do not make UTF-8 something else.
  if (countOf(text, /[\u0080-\ufffc]/g) > 4 * countOf(text, /\ufffd/g)) return text;
  return new TextDecoder(guessCodePage(bytes)).decode(bytes, { stream: true }).replace(/^\ufeff/, '');
}

/** Text in whatever encoding it was saved, without a byte-order mark. */
export function decodeText(name: string, bytes: Uint8Array): string {
  const text = decode(bytes);
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (countOf(sample, CONTROL) > Math.max(1, sample.length / 100))
    throw new InputError(`${name} is not text, nor a kind of document that can be read.`);
  return text;
}
