import { messageOf } from '../../../core/errors.ts';
import { DEFAULT_UMASK } from '../modes.ts';
import {
  decodeOutput,
  quote,
  type Ending,
  type ExecOptions,
  type ExecResult,
  type FileEntry,
  type Shell,
  type Typed,
} from '../shell.ts';
import { Files } from './files.ts';
import { Interpreter, type ScriptResult } from './interpreter.ts';
import { installSystem } from './install.ts';
import { decode, type Machine, type Program } from './process.ts';
import { PROGRAMS } from './programs.ts';
import { DEFINE, parse } from './syntax.ts';

const LOGIN_SECONDS = 10;
const MAX_FILES = 500;

/**
 * just-bash starts a new shell for each script. So each command ends by saving a script that restores the shell's
 * state for the next one.
 */
const SAVE = '__save';
const SAVE_STATE = `{ __status=$?; { declare -p; set +o; shopt -p; alias; } | ${SAVE} $(compgen -A function); } 2>/dev/null`;
const KEPT_BY_THE_SHELL = /^declare -\S+ (\W|\d|(BASHOPTS|SHELLOPTS|PIPESTATUS|BASH_\w+)\b).*\n/gm;
const LOGIN = 'shopt -s expand_aliases; [ -f ~/.bashrc ] && source ~/.bashrc';

/**
 * just-bash ends the whole script on each of these errors, where an interactive shell would only show its prompt
 * again.
 */
const STOPS: [RegExp, Ending][] = [
  [/output size|string length/, 'flood'],
  [/too many (iterations|open file)|maximum (\w+ )?depth/, 'done'],
  [/^bash: .*(bad substitution|unbound variable|syntax error|ENOENT|EISDIR|ENOSPC)/m, 'done'],
];
const UNFINISHED = /unexpected EOF|got EOF/;
/**
 * just-bash shows bytes that are not UTF-8 as Latin-1. These Latin-1 control codes occur in no real text, so they
 * reveal binary output.
 */
const STRAY_BYTE = /[\x80-\x9f]/;

/** The lite engine: just-bash over a file system in memory. */
export class LiteShell implements Shell {
  protected machine: Machine = { fs: new Files(), gaps: new Set() };
  #interpreter = new Interpreter(this.machine, {});
  #loginFolder = '/';
  #state = { cwd: '/', script: '', umask: DEFAULT_UMASK };

  async reset(): Promise<Record<string, string>> {
    this.machine = { fs: new Files(), gaps: new Set() };
    this.#interpreter = new Interpreter(this.machine, { ...this.programs(), [SAVE]: this.#save });
    await installSystem(this.machine.fs.store, this.#interpreter.names);
    await this.login('/');
    return { engine: 'lite' };
  }

  async exec(argv: string[], { cwd, mergeErrors, seconds }: ExecOptions): Promise<ExecResult> {
    const { stdout, stderr, exitCode } = await this.runProcess(argv, cwd, seconds);
    return { output: mergeErrors ? stdout + stderr : stdout, exitCode };
  }

  async login(cwd: string): Promise<void> {
    this.#loginFolder = cwd;
    this.#state = { cwd, script: '', umask: DEFAULT_UMASK };
    await this.#run(LOGIN, LOGIN_SECONDS);
  }

  async type(command: string, seconds: number): Promise<Typed> {
    try {
      parse(command);
    } catch (error) {
      if (UNFINISHED.test(messageOf(error))) return { output: '', binary: false, ending: 'incomplete' };
      return { output: `bash: ${messageOf(error)}\n`, binary: false, ending: 'done' };
    }
    const before = this.#state;
    const { stdout, stderr, timedOut } = await this.#run(command, seconds);
    const stop = timedOut ? 'time' : (STOPS.find(([sign]) => sign.test(stderr))?.[1] ?? 'exit');
    const ending = this.#state === before ? stop : 'done';
    if (ending === 'exit') await this.login(this.#loginFolder);
    const { output } = decodeOutput(
      new TextEncoder().encode(ending === 'time' || ending === 'flood' ? stdout : stdout + stderr),
    );
    return { output, binary: STRAY_BYTE.test(output), ending };
  }

  async files(): Promise<FileEntry[]> {
    const { fs } = this.machine;
    const describe = async (path: string): Promise<FileEntry> => {
      const info = await fs.lstat(path).catch(() => undefined);
      if (!info) return { path, kind: 'removed', size: 0, mode: 0, version: '' };
      if (info.isDirectory) return { path, kind: 'directory', size: 0, mode: info.mode, version: '' };
      return {
        path,
        kind: info.isFile ? 'file' : 'link',
        size: info.size,
        mode: info.mode,
        version: `${+info.mtime}`,
      };
    };
    return Promise.all(
      [...fs.touched]
        .filter((path) => !path.startsWith('/dev/'))
        .slice(-MAX_FILES)
        .map(describe),
    );
  }

  async takeGaps(): Promise<string[]> {
    const gaps = [...this.machine.gaps];
    this.machine.gaps.clear();
    return gaps;
  }

  async halt(): Promise<void> {}

  protected programs(): Record<string, Program> {
    return PROGRAMS;
  }

  protected runProcess(argv: string[], cwd: string, seconds: number): Promise<ScriptResult> {
    this.machine.fs.umask = DEFAULT_UMASK;
    return this.#interpreter.run(argv.map(quote).join(' '), cwd, seconds);
  }

  #run(command: string, seconds: number): Promise<ScriptResult> {
    const { cwd, script, umask } = this.#state;
    this.machine.fs.umask = umask;
    return this.#interpreter.run(`${script}${command}\n\n${SAVE_STATE}`, cwd, seconds);
  }

  #save: Program = (functions, { context, fs }) => {
    const settings = decode(String(context.stdin));
    const restore = `eval ${quote(settings.replace(KEPT_BY_THE_SHELL, ''))} 2>/dev/null; (exit $__status) && :`;
    this.#state = {
      cwd: context.cwd,
      script: `${DEFINE} ${functions.join(' ')}; ${restore}; `,
      umask: fs.umask,
    };
  };
}
