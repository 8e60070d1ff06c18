import { Bash, type ExecResult } from 'just-bash/browser';
import { fairNow, onFairClock } from '../../../lib/fair-clock.ts';
import { SLACK_MS, TIMED_OUT } from '../shell.ts';
import { baseName, toCommand, type Machine, type Program } from './process.ts';
import { DEFINE, EXPAND, LAUNCH, mend, parse, SCAN, type Statement } from './syntax.ts';
import { expand } from './wildcards.ts';

const ENVIRONMENT = {
  PATH: '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin',
  HOME: '/root',
};

const SHEBANG = /^#!\s*(?:\S*\/env\s+)?(\S+)/;
const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const UNLIMITED = Number.MAX_SAFE_INTEGER;

/** `timedOut` is true if the script was stopped at its deadline. It can give that exit code by itself too. */
export type ScriptResult = ExecResult & { timedOut: boolean };

const launch: Program = async ([path = '', ...args], process) => {
  const info = await process.peek(path);
  if (!info?.isFile || !(info.mode & 0o111)) {
    process.stderr = `bash: ${path}: ${info ? 'Permission denied' : 'No such file or directory'}\n`;
    process.exitCode = info ? 126 : 127;
    return;
  }
  const [, interpreter = 'bash'] = SHEBANG.exec((await process.read(path)) ?? '') ?? [];
  await process.become([baseName(interpreter), path, ...args]);
};

/** just-bash compares its limit with the time that `Date` says has passed, again and again. This limit follows the fair clock. */
function limitTime(bash: Bash, seconds: number): void {
  const [started, deadline] = [Date.now(), fairNow() + seconds * 1000];
  Object.defineProperty((bash as unknown as { limits: object }).limits, 'maxExecutionTimeMs', {
    get: () => Math.round(deadline - fairNow()) + Date.now() - started,
  });
}

/**
 * Runs scripts in just-bash, each in a new shell. It also holds those of our fixes to just-bash that need access to
 * its interpreter.
 */
export class Interpreter {
  readonly #machine: Machine;
  readonly #programs: Record<string, Program>;
  readonly #functions = new Map<string, Statement>();
  /** The EXIT trap of the innermost running `bash`, with the variables as they were when it was set. */
  #trap?: { action: string; variables: Record<string, string> };

  constructor(machine: Machine, programs: Record<string, Program>) {
    this.#machine = machine;
    const own = {
      bash: this.#bash,
      sh: this.#bash,
      trap: this.#setTrap,
      [LAUNCH]: launch,
      [SCAN]: this.#scan,
      [EXPAND]: expand,
    };
    this.#programs = { ...programs, ...own };
  }

  get names(): string[] {
    return Object.keys(this.#programs);
  }

  async run(script: string, cwd: string, seconds: number): Promise<ScriptResult> {
    const bash = new Bash({
      fs: this.#machine.fs,
      cwd,
      env: ENVIRONMENT,
      processInfo: { uid: 0, gid: 0 },
      // This option guards Node's globals from scripts. It is not needed here, because the worker isolates them.
      defenseInDepth: false,
      executionLimits: {
        maxOutputSize: MAX_OUTPUT_BYTES,
        maxCommandCount: UNLIMITED,
        maxLoopIterations: UNLIMITED,
        maxWorkUnits: UNLIMITED,
      },
      customCommands: Object.entries(this.#programs).map(([name, program]) =>
        toCommand(name, program, this.#machine),
      ),
    });
    const started = performance.now();
    limitTime(bash, seconds);
    bash.registerTransformPlugin({
      name: 'mend',
      transform: ({ ast }) => ({ ast: mend(ast, this.#functions) }),
    });
    // When the file system refuses a redirection, just-bash throws an exception.
    const result = await onFairClock(() => bash.exec(script, { rawScript: true })).catch((error: Error) => ({
      stdout: '',
      stderr: `bash: ${error.message}\n`,
      exitCode: 1,
    }));
    const isDue = performance.now() - started > seconds * 1000 - SLACK_MS;
    const wasStopped = result.exitCode === TIMED_OUT || result.stderr.includes('execution deadline');
    return { ...result, timedOut: isDue && wasStopped };
  }

  #bash: Program = async (args, process) => {
    const [outerTrap, { umask }] = [this.#trap, process.fs];
    this.#trap = undefined;
    try {
      await process.delegate(args);
      await this.#runTrap(args, process);
    } finally {
      this.#trap = outerTrap;
      process.fs.umask = umask;
    }
  };

  #runTrap: Program = async (_, process) => {
    if (!this.#trap || !process.context.exec) return;
    const { action, variables } = this.#trap;
    const script = `${DEFINE} ${[...this.#functions.keys()].join(' ')}; (exit ${process.exitCode}); ${action}`;
    const options = { cwd: variables.PWD ?? '/', env: variables };
    process.relay(await process.context.exec(script, options));
  };

  #setTrap: Program = ([action = '', ...events], process) => {
    // No signal is ever sent here, so a trap on one has nothing to do.
    const missed = events.find((event) => ['ERR', 'DEBUG', 'RETURN'].includes(event));
    if (missed) process.lacks(`trap ${missed}`);
    if (!events.includes('EXIT') && !events.includes('0')) return;
    this.#trap = action === '-' ? undefined : { action, variables: Object.fromEntries(process.context.env) };
  };

  #scan: Program = async ([path = ''], process) => {
    process.print(path);
    try {
      mend(parse(await process.fs.readFile(process.resolve(path))), this.#functions);
    } catch {
      // `source` itself is about to report what is wrong with the file.
    }
  };
}
