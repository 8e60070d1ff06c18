import type { Changes, Files } from '../files/workspace.ts';

/** The characters that are kept of each output stream, and of a value. */
export const MAX_OUTPUT_LENGTH = 65_536;

export const cut = (text: string): string =>
  text.length > MAX_OUTPUT_LENGTH
    ? `${text.slice(0, MAX_OUTPUT_LENGTH)}\n[Cut at ${MAX_OUTPUT_LENGTH} characters.]\n`
    : text;

/** The name under which the JavaScript worker is given `javascript-decoder.ts`. */
export const DECODER_ASSET = 'decoder.js';

export type Stream = 'stdout' | 'stderr';

/**
 * A message from the page. The first `load` gives the interpreter the files that it would otherwise fetch, by name. A
 * later one may add wheels, and name the modules to import from them.
 */
export type Order = Moment &
  ({ kind: 'load'; assets: Files; imports: string[] } | { kind: 'run'; code: string; changes: Changes });

/** What decides the clock and the chance of a call: the episode's seed, and which of its calls it is. */
export interface Moment {
  seed: number;
  call: number;
}

export interface Ending {
  status: 'ok' | 'error' | 'crashed';
  /** The last expression as text, or empty. */
  value: string;
}

/** Output is sent as it is written, so that the page has it even if the code never ends. */
export type Report =
  { kind: 'output'; stream: Stream; text: string } | ({ kind: 'done'; changes: Changes } & Ending);
