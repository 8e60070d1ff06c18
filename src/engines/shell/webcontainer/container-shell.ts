import { LiteShell } from '../lite/lite-shell.ts';
import { decode, type Program } from '../lite/process.ts';
import { SLACK_MS, TIMED_OUT, WORK_FOLDER, type ExecOptions, type ExecResult, type Typed } from '../shell.ts';
import { containerPath, isShared, Mirror, type ContainerPort } from './mirror.ts';

const FORWARDED = ['node', 'npm', 'npx'];
/** These variables describe the lite shell's machine. They are not passed on, because the container has its own. */
const LOCAL_VARIABLES = ['PATH', 'HOME', 'PWD', 'OLDPWD'];
/** A process gets this share of its command's time, so that the shell outlives it and can report. */
const PROCESS_SHARE = 0.8;

/** The lite engine's bash and tools over a WebContainer's work folder, with Node running in the container. */
export class ContainerShell extends LiteShell {
  readonly #container: ContainerPort;
  #mirror?: Mirror;
  #deadline = 0;
  #timedOut = false;
  #failure?: unknown;

  constructor(container: ContainerPort) {
    super();
    this.#container = container;
  }

  override async reset(): Promise<Record<string, string>> {
    await super.reset();
    this.#mirror = new Mirror(this.machine.fs, this.#container);
    for (const { name } of await this.#container.list('.')) await this.#container.remove(name);
    return { engine: 'webcontainer' };
  }

  override exec(argv: string[], options: ExecOptions): Promise<ExecResult> {
    return this.#during(options.seconds, () => super.exec(argv, options));
  }

  override async type(command: string, seconds: number): Promise<Typed> {
    const typed = await this.#during(seconds, () => super.type(command, seconds));
    return this.#timedOut ? { ...typed, ending: 'time' } : typed;
  }

  protected override programs(): Record<string, Program> {
    return { ...super.programs(), ...Object.fromEntries(FORWARDED.map((name) => [name, this.#forward])) };
  }

  async #during<T>(seconds: number, work: () => Promise<T>): Promise<T> {
    this.#deadline = Date.now() + seconds * 1000 * PROCESS_SHARE;
    [this.#timedOut, this.#failure] = [false, undefined];
    const result = await work();
    // just-bash shows a command's exception as its output, where it would look like the agent's fault.
    if (this.#failure) throw this.#failure;
    await this.#mirror?.push();
    return result;
  }

  #forward: Program = async (args, process) => {
    const { name, context } = process;
    if (!isShared(context.cwd)) process.lacks(`${name} outside ${WORK_FOLDER}`);
    // A process in the container has a terminal but no pipe, so input can only be a script for node.
    const input = decode(String(context.stdin));
    const argv = name === 'node' && (args[0] ?? '-') === '-' ? [name, '-e', input] : [name, ...args];
    const variables = Object.entries(context.exportedEnv ?? {}).filter(
      ([key]) => !LOCAL_VARIABLES.includes(key),
    );
    const seconds = (this.#deadline - Date.now()) / 1000;
    try {
      await this.#mirror?.push();
      const options = { cwd: containerPath(context.cwd), env: Object.fromEntries(variables), seconds };
      const { output, exitCode } = await this.#container.run(argv, options);
      await this.#mirror?.pull();
      process.print(output);
      process.exitCode = exitCode;
      // A process can give this exit code by itself too.
      this.#timedOut ||= exitCode === TIMED_OUT && Date.now() > this.#deadline - SLACK_MS;
    } catch (error) {
      this.#failure = error;
    }
  };
}
