import { CUT_OFF } from '../../common/cut-off.ts';
import { progress, showsAll } from '../../common/progress.ts';
import type { OpenShell } from '../../common/shell/open.ts';
import {
  MAX_COMMAND_BYTES,
  type EngineName,
  type ExecResult,
  type FileEntry,
  type Shell,
} from '../../common/shell/shell.ts';
import { shorten } from '../../common/words.ts';
import { sameJson } from '../../core/json.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Turn, World } from '../../core/world.ts';
import { grade, type Verdict } from './grader.ts';
import { describeOutput, observe, TOO_LONG } from './observation.ts';
import { sceneOf, type OsScene } from './scene.ts';
import type { OsTask, Script } from './task.ts';
import { answerAction, bashAction, finishAction } from './tools.ts';

/** Upstream allows a command 30 seconds, but the emulated PC is slow, and the imitation fast. */
const COMMAND_SECONDS: Record<EngineName, number> = { linux: 90, lite: 10, webcontainer: 60 };
/** Upstream sets no limit on set-up and checks. The slowest official check starts Python thirty times. */
const SCRIPT_ALLOWANCE = 4;

const FOLDERS: Record<OsTask['release'], string> = { 'v0.2': '/', fc: '/root', 'built-in': '/' };

const NO_CALL = 'No executable tool calls found. Please call a tool instead';
const UNKNOWN_TOOL = 'Invalid function call. Please call a tool instead';
const NOT_AN_OBJECT = 'The arguments are not a JSON object.';

const FAILURE = /not found|no such|cannot|denied|invalid|syntax error|usage:|missing operand/i;

const isTooLong = (text: string): boolean => new Blob([text]).size > MAX_COMMAND_BYTES;

export class OsWorld implements World {
  readonly #shell: Shell;
  readonly #seconds: number;
  readonly #agentsGaps = new Set<string>();
  #conditions: Record<string, string> = {};
  #firstFiles: FileEntry[] = [];
  /** What the commands that met no error printed. */
  readonly #outputs: string[] = [];
  #scene?: OsScene;

  constructor(
    private readonly task: OsTask,
    private readonly engine: EngineName,
    private readonly loan: OpenShell,
  ) {
    this.#shell = loan.shell;
    this.#seconds = COMMAND_SECONDS[engine];
  }

  async start(): Promise<Turn> {
    const { request } = this.task;
    this.#conditions = await this.#shell.reset();
    const failure = await this.#setUp();
    // A set-up that met a gap has built another task than the one described, even if it went on.
    const gaps = await this.#shell.takeGaps();
    if (gaps.length > 0) return this.#unsupported(`The task's set-up needs ${gaps.join(', ')}.`);
    if (failure) throw new Error(failure);
    this.#firstFiles = await this.#shell.files();
    this.#scene = sceneOf(this.engine, [], []);
    return { say: { text: request }, scene: this.#scene };
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    const { release } = this.task;
    if (unread?.reminder) return { say: { text: release === 'fc' ? NO_CALL : unread.reminder } };
    if (!call) {
      const status = release === 'built-in' ? 'invalid-format' : 'invalid-action';
      return this.#fail(status, unread?.problem ?? 'The reply held no action.');
    }
    return this.#perform(call);
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#fail(status, CUT_OFF[status]);
  }

  close(): Promise<void> {
    return this.loan.close();
  }

  /** Gives what went wrong, if anything did. */
  async #setUp(): Promise<string | undefined> {
    const { release, init, start } = this.task;
    for (const script of init) {
      const { exitCode, output } = await this.#run(script, []);
      if (exitCode !== 0)
        return `The task's set-up failed with exit code ${exitCode}. ${shorten(output.trim(), 300)}`;
    }
    // The paper's release opens the agent's shell before the set-up, as a new machine does.
    if (release === 'fc') await this.#shell.login(FOLDERS.fc);
    if (start) await this.#shell.type(start, this.#seconds);
    return undefined;
  }

  /** Upstream reads only the first argument, whatever its name. */
  async #perform(call: Call): Promise<Turn> {
    const values = argumentValues(call);
    if (!values) return { observations: [{ text: NOT_AN_OBJECT }] };
    const [value] = values;
    if (call.tool === finishAction.name) return this.#judge(this.task.release === 'fc' ? value : undefined);
    if (call.tool !== bashAction.name && call.tool !== answerAction.name)
      return { observations: [{ text: UNKNOWN_TOOL }] };
    if (values.length === 0) return this.#fail('invalid-action', `The call to ${call.tool} had no argument.`);
    if (call.tool === answerAction.name) return this.#judge(value);
    if (typeof value !== 'string') return { observations: [{ text: observe('') }] };
    return isTooLong(value) ? { observations: [{ text: observe(TOO_LONG) }] } : this.#type(value);
  }

  async #type(command: string): Promise<Turn> {
    const typed = await this.#shell.type(command, this.#seconds);
    const observations = [{ text: describeOutput(typed) }];
    if (!FAILURE.test(typed.output)) this.#outputs.push(typed.output);
    for (const gap of await this.#shell.takeGaps()) this.#agentsGaps.add(gap);
    if (typed.ending === 'crash') {
      return { observations, ...this.#fail('invalid-action', 'The command brought the machine down.') };
    }
    if (typed.binary && this.task.release === 'v0.2') {
      const reason = "The command's output is not UTF-8, which ends a task under the paper's rules.";
      return { observations, ...this.#fail('invalid-action', reason) };
    }
    const scene = sceneOf(this.engine, this.#firstFiles, await this.#shell.files());
    return { observations, scene: sameJson(scene, this.#scene) ? undefined : (this.#scene = scene) };
  }

  #run({ language, code }: Script, args: string[]): Promise<ExecResult> {
    const { release } = this.task;
    const argv =
      language === 'python'
        ? ['python3', '-c', code, ...args]
        : ['bash', '-c', code, ...(args.length > 0 ? ['--', ...args] : [])];
    const seconds = this.#seconds * (release === 'built-in' ? 1 : SCRIPT_ALLOWANCE);
    return this.#shell.exec(argv, { cwd: FOLDERS[release], mergeErrors: release !== 'fc', seconds });
  }

  async #judge(answer: unknown): Promise<Turn> {
    if (isTooLong(JSON.stringify(answer ?? ''))) {
      return this.#fail('invalid-action', `The answer is longer than ${MAX_COMMAND_BYTES} bytes.`);
    }
    const verdict = await grade(this.task.check, answer, (script, args) => this.#run(script, args));
    // A check that could not run in full proves nothing, even if it passed.
    const gaps = await this.#shell.takeGaps();
    if (gaps.length > 0) return this.#unsupported(`The task's check needs ${gaps.join(', ')}.`);
    return this.#end('completed', verdict);
  }

  #fail(status: Status, reason: string): Turn {
    return this.#end(status, { passed: false, reason });
  }

  #end(status: Status, { passed, reason }: Verdict): Turn {
    const gaps = [...this.#agentsGaps];
    if (!passed && gaps.length > 0)
      return this.#unsupported(`${reason} But the agent tried ${gaps.join(', ')}.`);
    const metrics = this.task.release === 'built-in' ? { progress: this.#progress(passed) } : undefined;
    return { outcome: { status, score: passed ? 1 : 0, reason, metrics, conditions: this.#conditions } };
  }

  /** A command ran without complaint, and then the answer was printed or the files were changed. */
  #progress(passed: boolean): number {
    const { check } = this.task;
    const near =
      check.kind === 'answer'
        ? this.#outputs.some((output) => showsAll(output, [check.answer]))
        : check.kind === 'state' && Boolean(this.#scene?.total);
    return progress(passed, [this.#outputs.length > 0, near]);
  }

  #unsupported(cause: string): Turn {
    const reason = `${cause} Debian has that and the ${this.engine} engine does not. Try the linux engine.`;
    return { outcome: { status: 'unsupported', score: null, reason, conditions: this.#conditions } };
  }
}
