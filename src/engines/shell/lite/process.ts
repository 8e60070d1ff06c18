import {
  defineCommand,
  type Command,
  type ExecResult,
  type FsStat,
  type ResolvedCommandContext,
} from 'just-bash/browser';
import { quote } from '../shell.ts';
import type { Files } from './files.ts';
import { findGaps } from './gaps.ts';
import { CommandError } from './options.ts';

const MISSING = 'No such file or directory';

/** These tools use exit code 1 to mean "no" or "different", so an error needs another code. */
const TROUBLE_IS_TWO = ['awk', 'grep', 'egrep', 'fgrep', 'ls', 'sort', 'diff', 'cmp', 'tar'];

/** The state that lasts from one command to the next. */
export interface Machine {
  fs: Files;
  /** The gaps met so far: commands and options that Debian has and this engine lacks. */
  gaps: Set<string>;
}

/** Pipes and files hold bytes, which just-bash keeps as strings of one character a byte. */
export function fromBytes(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

/** `Uint8Array.from(text)` would first make a list, of many times the text's size. */
export const toBytes = (text: string): Uint8Array =>
  new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));

/** The bytes of an argument or a file name. */
export const encode = (text: string): string => fromBytes(new TextEncoder().encode(text));

export const decode = (bytes: string): string => new TextDecoder().decode(toBytes(bytes));

export function splitLines(bytes: string, end = '\n'): string[] {
  const lines = bytes.split(end);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export const joinPath = (folder: string, name: string): string => `${folder.replace(/\/$/, '')}/${name}`;

export const baseName = (path: string): string => path.replace(/\/+$/, '').split('/').at(-1) || '/';

/** A file, under the path by which a command reached it. */
export interface Entry {
  path: string;
  info: FsStat;
}

/** One run of a command: its input, its output so far, and the files as seen from its directory. */
export class Process {
  stdout = '';
  stderr = '';
  exitCode = 0;

  constructor(
    readonly name: string,
    readonly context: ResolvedCommandContext,
    readonly machine: Machine,
  ) {}

  get fs(): Files {
    return this.machine.fs;
  }

  /** Writes text. Use `write` for bytes. */
  print(text: string): void {
    this.write(encode(text));
  }

  write(bytes: string): void {
    this.stdout += bytes;
  }

  /** Reports an error after which the command carries on. */
  warn(message: string): void {
    this.stderr += `${this.name}: ${message}\n`;
    this.exitCode = TROUBLE_IS_TWO.includes(this.name) ? 2 : 1;
  }

  /** Fails on something that Debian could do, and records it as a gap. */
  lacks(feature: string): never {
    this.machine.gaps.add(feature);
    throw new CommandError(`this shell has no ${feature}`);
  }

  resolve(path: string): string {
    return this.fs.resolvePath(this.context.cwd, path);
  }

  /** The file's metadata, or `undefined` if there is no such file. */
  async peek(path: string, follow = true): Promise<FsStat | undefined> {
    const resolved = this.resolve(path);
    return (follow || path.endsWith('/') ? this.fs.stat(resolved) : this.fs.lstat(resolved)).catch(
      () => undefined,
    );
  }

  /** Those of the paths that exist. The others are reported. */
  async entries(paths: string[], follow = true): Promise<Entry[]> {
    const found: Entry[] = [];
    for (const path of paths) {
      const info = await this.peek(path, follow);
      if (info) found.push({ path, info });
      else this.warn(`cannot access '${path}': ${MISSING}`);
    }
    return found;
  }

  async children({ path, info }: Entry): Promise<Entry[]> {
    const names = info.isDirectory ? await this.fs.readdir(await this.fs.realpath(this.resolve(path))) : [];
    const paths = names.sort().map((name) => joinPath(path, name));
    return this.entries(paths, false);
  }

  /** An entry and all below it, each folder before its content. Links are not followed. */
  async tree(entry: Entry): Promise<Entry[]> {
    const below = await Promise.all((await this.children(entry)).map((child) => this.tree(child)));
    return [entry, ...below.flat()];
  }

  /** The bytes of a file, or of standard input for `-`. One that cannot be read is reported. */
  async read(path: string): Promise<string | undefined> {
    if (path === '-' || path === '/dev/stdin') return String(this.context.stdin);
    const info = await this.peek(path);
    if (info?.isFile) return fromBytes(await this.fs.readFileBuffer(this.resolve(path)));
    this.warn(`${path}: ${info ? 'Is a directory' : MISSING}`);
    return undefined;
  }

  /** Writes bytes to a file, and tells whether that worked. A failure is reported. */
  async save(path: string, bytes: string): Promise<boolean> {
    try {
      if (path === '/dev/stdout') this.write(bytes);
      else if (path === '/dev/stderr') this.stderr += decode(bytes);
      else await this.fs.writeFile(this.resolve(path), toBytes(bytes));
      return true;
    } catch (error) {
      this.warn(
        `cannot write '${path}': ${String(error).includes('ENOSPC') ? 'No space left on device' : MISSING}`,
      );
      return false;
    }
  }

  /** Adds another command's output to this one's, and gives its exit code. */
  relay({ stdout, stderr, exitCode, stdoutKind, stdoutEncoding }: ExecResult): number {
    const isBytes = stdoutKind ? stdoutKind === 'bytes' : stdoutEncoding === 'binary';
    this.write(isBytes ? stdout : encode(stdout));
    this.stderr += stderr;
    return exitCode;
  }

  /** Runs another program, and gives its exit code. */
  async spawn(argv: string[], { cwd = this.context.cwd, stdin = '' } = {}): Promise<number> {
    const { exec, exportedEnv } = this.context;
    if (!exec) throw new CommandError('cannot start a program here');
    return this.relay(
      await exec(argv.map(quote).join(' '), { cwd, env: exportedEnv, stdin, stdinKind: 'bytes' }),
    );
  }

  /** Hands over to another program, which gets this one's input. */
  async become(argv: string[]): Promise<void> {
    this.exitCode = await this.spawn(argv, { stdin: String(this.context.stdin) });
  }

  /** Hands over to just-bash's own command of this name. */
  async delegate(args: string[]): Promise<void> {
    if (!this.context.origCommand) throw new CommandError('command not found');
    // Those commands take the standard streams for plain files, so the files stand in for the streams meanwhile.
    const { store } = this.fs;
    const named = (path: string): boolean => args.some((word) => word.includes(path));
    const outputs = ['/dev/stdout', '/dev/stderr'].filter(named);
    if (named('/dev/stdin')) await store.writeFile('/dev/stdin', toBytes(String(this.context.stdin)));
    for (const path of outputs) await store.writeFile(path, '');
    this.exitCode = this.relay(await this.context.origCommand(args));
    for (const path of outputs) await this.save(path, fromBytes(await store.readFileBuffer(path)));
  }
}

export type Program = (args: string[], process: Process) => Promise<void> | void;

/**
 * Wraps a program as a just-bash command. Its error output is searched for gaps here, before a redirection can hide
 * it.
 */
export function toCommand(name: string, program: Program, machine: Machine): Command {
  return defineCommand(name, async (args, context) => {
    const process = new Process(name, context, machine);
    try {
      await program(args, process);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      process.warn(error.message);
    }
    const { stdout, stderr, exitCode } = process;
    for (const gap of findGaps(name, stderr)) machine.gaps.add(gap);
    return { stdout, stderr, exitCode, stdoutKind: 'bytes', stdoutEncoding: 'binary' };
  });
}
