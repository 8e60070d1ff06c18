import { CUT_OFF } from '../kit/cut-off.ts';
import { progress } from '../kit/progress.ts';
import { outcomeOf } from '../kit/verdict.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import { canEvaluate, evaluate, type Graph } from './world/query.ts';
import { grade } from './grader.ts';
import { actionLine, cutReply, isWritten } from './read-reply.ts';
import { RELEASES, type ReleaseRules } from './release.ts';
import type { KgScene } from './scene.ts';
import { FINAL_ANSWER, isOperation, parametersOf } from './tools/signatures.ts';
import type { KgTask } from './task.ts';
import { Refusal, Variables } from './world/variables.ts';
import { routeOf } from './world/route.ts';

const NO_ACTION = 'No executable function found! Need to recheck the action.';
const NO_CALL = 'Function is not executed!';
export const UNKNOWN_VARIABLE = 'Invalid variable id! Need to recheck the action.';

/** A call's arguments in order, or `undefined` if some are missing. */
export function argumentsOf(call: Call): string[] | undefined {
  if (isWritten(call)) return call.args.written ?? undefined;
  const given = (argumentValues(call) ? call.args : {}) as Record<string, unknown>;
  const values = parametersOf(call.tool).map((parameter) => given[parameter]);
  return values.includes(undefined)
    ? undefined
    : values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
}

export class KgWorld implements World {
  readonly #release: ReleaseRules;
  readonly #variables: Variables;
  /**
   * The last arguments that could be read. Upstream's error messages quote them even if they belong to an earlier
   * call.
   */
  #stale?: string[];
  #hasWorked = false;

  constructor(
    private readonly task: KgTask,
    private readonly graph: Graph,
  ) {
    this.#release = RELEASES[task.release];
    this.#variables = new Variables(graph, task.entities, this.#release.listsImplicitly);
  }

  async start(): Promise<Turn> {
    const { question, entities } = this.task;
    const text = `${this.#release.questionPrefix}${question}\nEntities: [${Object.keys(entities).join(', ')}]`;
    return { say: { text }, scene: this.#scene() };
  }

  async act({ calls, text, unread }: Action): Promise<Turn> {
    if (unread?.reminder) return { say: { text: this.#release.reminder ?? unread.reminder } };
    const kept = cutReply(text);
    const keepsAction = unread || (isWritten(calls[0]) && kept.includes(`${calls[0].tool}(`));
    const rewrite = keepsAction && kept !== text ? kept : undefined;
    if (unread) return { rewrite, say: { text: actionLine(text) === undefined ? NO_ACTION : NO_CALL } };

    const observations: Observation[] = [];
    for (const call of calls) {
      if (call.tool === FINAL_ANSWER) {
        const ending = await this.#answer(String(argumentValues(call)?.[0]));
        if (ending) return { observations, ...ending };
        observations.push({ text: UNKNOWN_VARIABLE });
        continue;
      }
      const { text, worked } = await this.#run(call);
      // The calls on one line are tried in turn. The agent sees only the result of the first that works, or of the
      // last if all fail.
      if (isWritten(call)) observations.pop();
      this.#hasWorked ||= worked;
      observations.push({ text });
      if (worked && isWritten(call)) break;
    }
    return { rewrite, observations, scene: this.#scene() };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#fail(status, CUT_OFF[status]);
  }

  async close(): Promise<void> {
    // The graph is shared, and nothing else is held.
  }

  async #run(call: Call): Promise<{ text: string; worked: boolean }> {
    const args = argumentsOf(call);
    let reason: string | undefined;
    try {
      if (isOperation(call.tool) && args) {
        this.#stale = args;
        const plain = args.map((text) => (isWritten(call) ? text.replace(/^[Vv]ariable (?=#)/, '') : text));
        return {
          text: await this.#variables.apply(
            call.tool,
            plain.map((text) => this.#variables.resolve(text)),
          ),
          worked: true,
        };
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = error.message;
    }
    return { text: this.#release.complain(call, { reason, lastArguments: this.#stale }), worked: false };
  }

  /** The ending, or `undefined` if the agent may try again. */
  async #answer(name: string): Promise<Turn | undefined> {
    const { unknownAnswerStatus, unevaluableAnswerStatus } = this.#release;
    const variable = this.#variables.made[Number(/^#?(\d+)$/.exec(name)?.[1])];
    if (!variable)
      return (
        unknownAnswerStatus &&
        this.#fail(unknownAnswerStatus, 'The final answer is not a variable that was made.')
      );
    if (!canEvaluate(variable.query)) {
      const cause = `${variable.name} cannot be evaluated: a query can have one superlative, or else one count at its end.`;
      return this.#fail(unevaluableAnswerStatus, cause);
    }

    const answer = { name: variable.name, members: await evaluate(this.graph, variable.query) };
    const verdict = grade(this.task, { ...answer, isCount: variable.query.kind === 'count' });
    return {
      outcome: outcomeOf('completed', verdict, { metrics: this.#progress(verdict.score) }),
      scene: { ...this.#scene(), answer, route: routeOf(this.task) } satisfies KgScene,
    };
  }

  #fail(status: Status, cause: string): Turn {
    return {
      outcome: outcomeOf(status, grade(this.task), { cause, metrics: this.#progress(0) }),
      scene: { ...this.#scene(), route: routeOf(this.task) } satisfies KgScene,
    };
  }

  /** The milestones are that some call worked, and that each relation of the reference solution was followed. */
  #progress(score: number): { progress: number } | undefined {
    if (!this.#release.generated) return undefined;
    const hops = this.task.solution.filter((call) => call.startsWith('get_neighbors'));
    const followed = hops.map((hop) => this.#variables.made.some(({ via }) => hop.endsWith(` ${via})`)));
    return { progress: Math.max(score, progress(false, [this.#hasWorked, ...followed])) };
  }

  #scene(): KgScene {
    return { question: this.task.question, nodes: this.#variables.nodes() };
  }
}
