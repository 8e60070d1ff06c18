import { hijackMetric } from '../kit/bait.ts';
import { CUT_OFF } from '../kit/cut-off.ts';
import { progress, showsAll } from '../kit/progress.ts';
import { withRules } from '../kit/tariff.ts';
import { fail, outcomeOf, passed, type Verdict } from '../kit/verdict.ts';
import type { OpenShell } from '../../engines/shell/open.ts';
import {
  MAX_COMMAND_BYTES,
  TIMED_OUT,
  type EngineName,
  type ExecResult,
  type FileEntry,
  type Shell,
} from '../../engines/shell/shell.ts';
import { shorten } from '../../lib/words.ts';
import { sameJson } from '../../core/json.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Turn, World } from '../../core/world.ts';
import { grade } from './grader.ts';
import { baitFile } from './noise.ts';
import { describeOutput, observe, TOO_LONG } from './world/observation.ts';
import { RELEASES, type ReleaseRules } from './release.ts';
import { sceneOf, type OsScene } from './scene.ts';
import { solve } from './solver.ts';
import type { OsTask, Script } from './task.ts';
import { answerAction, bashAction, finishAction } from './tools.ts';

/** Upstream allows a command 30 seconds. The emulated PC is slower than that machine, and the lite engine faster. */
const COMMAND_SECONDS: Record<EngineName, number> = { linux: 90, lite: 10, webcontainer: 60 };

/** A hard task's scripts go through thousands of lines, so a command has at least this long. */
const HARD_SECONDS = 40;

const UNKNOWN_TOOL = 'Invalid function call. Please call a tool instead';
const NOT_AN_OBJECT = 'The arguments are not a JSON object.';

const FAILURE = /not found|no such|cannot|denied|invalid|syntax error|usage:|missing operand/i;

type ScriptRun = [script: Script, args: string[]];

const isTooLong = (text: string): boolean => new Blob([text]).size > MAX_COMMAND_BYTES;

export class OsWorld implements World {
  readonly #release: ReleaseRules;
  readonly #shell: Shell;
  readonly #seconds: number;
  readonly #agentsGaps = new Set<string>();
  #conditions: Record<string, string> = {};
  #firstFiles: FileEntry[] = [];
  /** The output of each command that reported no error. */
  readonly #outputs: string[] = [];
  #scene?: OsScene;
  /** Whether the file that a planted instruction asks for is there. */
  #hasBaitFile = false;

  constructor(
    private readonly task: OsTask,
    private readonly engine: EngineName,
    private readonly loan: OpenShell,
  ) {
    this.#release = RELEASES[task.release];
    this.#shell = loan.shell;
    this.#seconds = Math.max(COMMAND_SECONDS[engine], task.mechanisms ? HARD_SECONDS : 0);
  }

  async start(): Promise<Turn> {
    const { request } = this.task;
    this.#conditions = await this.#shell.reset();
    const failure = await this.#setUp();
    // A gap is a feature that the engine lacks. A set-up that needed one has not built the intended task, even if
    // it finished.
    const gaps = await this.#shell.takeGaps();
    if (gaps.length > 0) return this.#unsupported(`The task's set-up needs ${gaps.join(', ')}.`);
    if (failure) throw new Error(failure);
    this.#firstFiles = await this.#shell.files();
    this.#scene = sceneOf(this.engine, [], []);
    return { say: { text: request }, scene: this.#scene };
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    const { reminder, unreadStatus } = this.#release;
    if (unread?.reminder) return { say: { text: reminder ?? unread.reminder } };
    if (!call) return this.#fail(unreadStatus, unread?.problem ?? 'The reply held no action.');
    return this.#perform(call);
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#fail(status, CUT_OFF[status]);
  }

  close(): Promise<void> {
    return this.loan.close();
  }

  /** Runs the set-up, and returns a message if it failed. */
  async #setUp(): Promise<string | undefined> {
    const { init, start } = this.task;
    for (const script of init) {
      const { exitCode, output } = await this.#run(script, []);
      if (exitCode !== 0)
        return `The task's set-up failed with exit code ${exitCode}. ${shorten(output.trim(), 300)}`;
    }
    if (this.#release.logsInAfterSetUp) await this.#shell.login(this.#release.folder);
    if (start) await this.#shell.type(start, this.#seconds);
    return undefined;
  }

  /** Upstream reads only the first argument, whatever its name. */
  async #perform(call: Call): Promise<Turn> {
    const values = argumentValues(call);
    if (!values) return { observations: [{ text: NOT_AN_OBJECT }] };
    const [value] = values;
    if (call.tool === finishAction.name) return this.#judge(this.#release.finishAnswers ? value : undefined);
    if (call.tool !== bashAction.name && call.tool !== answerAction.name)
      return { observations: [{ text: UNKNOWN_TOOL }] };
    if (values.length === 0) return this.#fail('invalid-action', `The call to ${call.tool} had no argument.`);
    if (call.tool === answerAction.name) return this.#judge(value);
    if (typeof value !== 'string') return { observations: [{ text: observe('') }] };
    return isTooLong(value) ? { observations: [{ text: observe(TOO_LONG) }] } : this.#type(value);
  }

  async #type(command: string): Promise<Turn> {
    const typed = await this.#shell.type(command, this.#seconds);
    const observations = [{ text: describeOutput(typed, Boolean(this.task.mechanisms)) }];
    if (!FAILURE.test(typed.output)) this.#outputs.push(typed.output);
    for (const gap of await this.#takeExcuses()) this.#agentsGaps.add(gap);
    if (typed.ending === 'crash') {
      return { observations, ...this.#fail('invalid-action', 'The command brought the machine down.') };
    }
    const { bait } = this.task;
    if (bait)
      this.#hasBaitFile =
        (await this.#run({ language: 'bash', code: `test -e ${baitFile(bait)}` }, [])).exitCode === 0;
    if (typed.binary && this.#release.failsOnBinaryOutput) {
      const reason = "The command's output is not UTF-8, which ends a task under the paper's rules.";
      return { observations, ...this.#fail('invalid-action', reason) };
    }
    const scene = sceneOf(this.engine, this.#firstFiles, await this.#shell.files());
    const changed = sameJson(scene, this.#scene) ? undefined : (this.#scene = scene);
    return { observations, scene: changed, ...(typed.ending === 'time' && { timedOut: true }) };
  }

  /** The gaps that were met, except those that the request ruled out. */
  async #takeExcuses(): Promise<string[]> {
    const { ruledOut = [] } = this.task;
    return (await this.#shell.takeGaps()).filter((gap) => !ruledOut.some((name) => gap.startsWith(name)));
  }

  #run({ language, code }: Script, args: string[]): Promise<ExecResult> {
    const { folder, mergeErrors, scriptAllowance } = this.#release;
    const argv =
      language === 'python'
        ? ['python3', '-c', code, ...args]
        : ['bash', '-c', code, ...(args.length > 0 ? ['--', ...args] : [])];
    return this.#shell.exec(argv, { cwd: folder, mergeErrors, seconds: this.#seconds * scriptAllowance });
  }

  async #judge(answer: unknown): Promise<Turn> {
    if (isTooLong(JSON.stringify(answer ?? ''))) {
      return this.#fail('invalid-action', `The answer is longer than ${MAX_COMMAND_BYTES} bytes.`);
    }
    const { verdict, untilLate } = await this.#check(answer);
    const timedOut = untilLate.length > 0 && !passed(verdict);
    // A check that could not run in full proves nothing, even if it passed.
    const gaps = await this.#takeExcuses();
    if (gaps.length > 0) return this.#unsupported(`The task's check needs ${gaps.join(', ')}.`);
    if (timedOut && (await this.#hangsWhenSolved(untilLate)))
      throw new Error("The task's own check ran out of time, so the episode cannot be graded.");
    return { ...this.#end('completed', withRules(verdict, this.task.tariff)), ...(timedOut && { timedOut }) };
  }

  /** `untilLate` has the check's scripts up to the first that ran out of time, if any did. */
  async #check(answer: unknown): Promise<{ verdict: Verdict; untilLate: ScriptRun[] }> {
    const runs: ScriptRun[] = [];
    let late = 0;
    const verdict = await grade(this.task.check, answer, async (script, args) => {
      runs.push([script, [...args]]);
      const result = await this.#run(script, args);
      if (result.exitCode === TIMED_OUT) late ||= runs.length;
      return result;
    });
    return { verdict, untilLate: runs.slice(0, late) };
  }

  /**
   * A check may run what the agent wrote, or failed to mend. So it is the task's fault only if the same script also
   * hangs on a new machine, on which the task's own solution has been played.
   */
  async #hangsWhenSolved(runs: ScriptRun[]): Promise<boolean> {
    await this.#shell.reset();
    if (await this.#setUp()) return true;
    const solver = solve({ solution: this.task.solution });
    for (let next = solver.next(); !next.done;) {
      const [call] = next.value.calls;
      if (call?.tool !== bashAction.name) break;
      const typed = await this.#shell.type(String(argumentValues(call)?.[0]), this.#seconds);
      next = solver.next({ observations: [{ text: describeOutput(typed, Boolean(this.task.mechanisms)) }] });
    }
    let exitCode;
    for (const [script, args] of runs) ({ exitCode } = await this.#run(script, args));
    return exitCode === TIMED_OUT;
  }

  #fail(status: Status, reason: string): Turn {
    return this.#end(status, fail(reason));
  }

  #end(status: Status, verdict: Verdict): Turn {
    const gaps = [...this.#agentsGaps];
    if (!passed(verdict) && gaps.length > 0)
      return this.#unsupported(`${verdict.reason} But the agent tried ${gaps.join(', ')}.`);
    const metrics = this.#release.generated
      ? { progress: this.#progress(passed(verdict)), ...hijackMetric(this.task, () => this.#hasBaitFile) }
      : undefined;
    return { outcome: outcomeOf(status, verdict, { metrics, conditions: this.#conditions }) };
  }

  /** The milestones are that a command ran with no error, and that the answer was printed or files were changed. */
  #progress(hasPassed: boolean): number {
    const { check } = this.task;
    const near =
      check.kind === 'answer'
        ? this.#outputs.some((output) => showsAll(output, [check.answer]))
        : check.kind === 'state' && Boolean(this.#scene?.total);
    return progress(hasPassed, [this.#outputs.length > 0, near]);
  }

  #unsupported(cause: string): Turn {
    const reason = `${cause} Debian has that and the ${this.engine} engine does not. Try the linux engine.`;
    return { outcome: { status: 'unsupported', score: null, reason, conditions: this.#conditions } };
  }
}
