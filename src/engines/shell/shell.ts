export const ENGINES = ['linux', 'lite', 'webcontainer'] as const;
export type EngineName = (typeof ENGINES)[number];

/** The memory to set aside for one shell. */
export const ENGINE_MEGABYTES: Record<EngineName, number> = { linux: 300, lite: 100, webcontainer: 100 };

/** Where built-in tasks keep their files. It is the one folder that a WebContainer shares. */
export const WORK_FOLDER = '/home/work';

/** The longest command that any engine takes. Linux allows little more in one argument. */
export const MAX_COMMAND_BYTES = 100_000;

/** How much of a command's output is kept. */
export const KEPT_OUTPUT_BYTES = 16_384;

export const TIMED_OUT = 124;

/** How long before its deadline a command's timer may fire. */
export const SLACK_MS = 20;

export interface ExecOptions {
  cwd: string;
  /** Whether standard error joins the output. Otherwise it is dropped. */
  mergeErrors: boolean;
  seconds: number;
}

export interface ExecResult {
  output: string;
  /** `TIMED_OUT` if the process ran out of time. */
  exitCode: number;
}

/**
 * How a typed command ended. `done`: it finished. It was stopped if it ran out of `time`, waited for `input`, wrote
 * too much (`flood`) or had an open quote or block (`incomplete`). It may also have ended the shell (`exit`) or the
 * whole machine (`crash`).
 */
export type Ending = 'done' | 'time' | 'input' | 'flood' | 'incomplete' | 'exit' | 'crash';

export interface Typed {
  /** Both output streams, with no prompt or echo. */
  output: string;
  /** Whether the bytes were not UTF-8. `output` then holds replacement characters. */
  binary: boolean;
  ending: Ending;
}

export interface FileEntry {
  path: string;
  kind: 'file' | 'directory' | 'link' | 'removed';
  size: number;
  mode: number;
  /** Changes whenever the content or the owner does. */
  version: string;
}

/** One machine, with root's login shell open in `/`. Calls must not overlap. */
export interface Shell {
  /**
   * Returns the machine to its initial state, and must be called first. The result names the engine and its image, to
   * be recorded with the episode.
   */
  reset(): Promise<Record<string, string>>;
  /** Runs a separate process as root, with no input and no start-up files. */
  exec(argv: string[], options: ExecOptions): Promise<ExecResult>;
  /** Replaces the agent's shell by a new login shell. */
  login(cwd: string): Promise<void>;
  /** Types into the agent's shell, which keeps its variables, functions and directory. */
  type(command: string, seconds: number): Promise<Typed>;
  /** The files that differ from a new machine's. */
  files(): Promise<FileEntry[]>;
  /** The gaps met since the last call: commands and options that Debian has and this engine lacks. */
  takeGaps(): Promise<string[]>;
  /** Stops all work until the next `reset`. */
  halt(): Promise<void>;
}

/** Decodes output that may have been cut in the middle of a character. */
export function decodeOutput(bytes: Uint8Array): Pick<Typed, 'output' | 'binary'> {
  const kept = bytes.subarray(0, KEPT_OUTPUT_BYTES);
  const stream = kept.length === KEPT_OUTPUT_BYTES;
  try {
    return { output: new TextDecoder('utf-8', { fatal: true }).decode(kept, { stream }), binary: false };
  } catch {
    return { output: new TextDecoder().decode(kept), binary: true };
  }
}

// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b\[[0-9;?]*[ -/]*[@-~]|\x1b\][^\x07]*\x07|\x1b[78=>]|\x07|(?<!\r)\r+(?=\n)/g;

/** Removes escape sequences, bells and the carriage returns that a terminal adds. */
export const plainText = (output: string): string => output.replace(TERMINAL_CODES, '');

/** One shell word that stands for exactly `text`. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
