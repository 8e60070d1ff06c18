import { CUT_OFF } from '../../common/cut-off.ts';
import { progress } from '../../common/progress.ts';
import { count } from '../../common/words.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues, type Call } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import { canEvaluate, evaluate, type Graph } from './query.ts';
import { actionLine, cutReply, isWritten } from './read-reply.ts';
import type { KgScene } from './scene.ts';
import { FINAL_ANSWER, isOperation, SIGNATURES } from './signatures.ts';
import type { KgTask } from './task.ts';
import { Refusal, Variables } from './variables.ts';

const NO_ACTION = 'No executable function found! Need to recheck the action.';
const NO_CALL = 'Function is not executed!';
const NO_FUNCTION_CALL = 'No valid function calls found! Need to recheck the function calls.';
const UNKNOWN_VARIABLE = 'Invalid variable id! Need to recheck the action.';

/** A call's arguments in order, or `undefined` if some are missing. */
function argumentsOf(call: Call): string[] | undefined {
  if (isWritten(call)) return call.args.written ?? undefined;
  const given = (argumentValues(call) ? call.args : {}) as Record<string, unknown>;
  const values = (isOperation(call.tool) ? SIGNATURES[call.tool] : []).map((parameter) => given[parameter]);
  return values.includes(undefined)
    ? undefined
    : values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
}

export class KgWorld implements World {
  readonly #variables: Variables;
  /** The last arguments that were read. Upstream's complaints quote them even when they are of an earlier call. */
  #stale?: string[];
  #hasWorked = false;

  constructor(
    private readonly task: KgTask,
    private readonly graph: Graph,
  ) {
    this.#variables = new Variables(graph, task.entities, task.release !== 'v0.2');
  }

  async start(): Promise<Turn> {
    const { release, question, entities } = this.task;
    const text = `${release === 'v0.2' ? 'A new question: ' : ''}${question}\nEntities: [${Object.keys(entities).join(', ')}]`;
    return { say: { text }, scene: this.#scene() };
  }

  async act({ calls, text, unread }: Action): Promise<Turn> {
    if (unread?.reminder)
      return { say: { text: this.task.release === 'fc' ? NO_FUNCTION_CALL : unread.reminder } };
    const rewrite = (unread || isWritten(calls[0])) && cutReply(text) !== text ? cutReply(text) : undefined;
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
      // Calls that share a line are tried in turn, and only the first to work, or the last to fail, is answered.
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
    return {
      text: this.task.release === 'v0.2' ? this.#complainAsPaper(call) : complainAsFc(call, reason),
      worked: false,
    };
  }

  #complainAsPaper({ tool }: Call): string {
    if (!this.#stale)
      return `I may make a syntax error when calling ${tool} (e.g., unmatched parenthesis). I need to fix it and reuse the tool`;
    const advice =
      tool === 'intersection'
        ? 'The two variables are not of the same type. You may further explore them by call get_relations'
        : 'You may make a mistake and need to fix it.';
    return `${tool}(${this.#stale.join(', ')}) cannot be executed. ${advice}`;
  }

  /** The ending, or `undefined` if the agent may try again. */
  async #answer(name: string): Promise<Turn | undefined> {
    const isFc = this.task.release === 'fc';
    const variable = this.#variables.made[Number(/^#?(\d+)$/.exec(name)?.[1])];
    if (!variable)
      return isFc
        ? this.#fail('invalid-format', 'The final answer is not a variable that was made.')
        : undefined;
    if (!canEvaluate(variable.query)) {
      const cause = `${variable.name} cannot be evaluated: a query can have one superlative, or else one count at its end.`;
      return this.#fail(isFc ? 'invalid-format' : 'invalid-action', cause);
    }

    const members = await evaluate(this.graph, variable.query);
    const [found, wanted] = [new Set(members), new Set(this.task.answer)];
    const right = [...found].filter((member) => wanted.has(member)).length;
    const score = (2 * right) / (found.size + wanted.size);
    const given =
      variable.query.kind === 'count'
        ? `is ${members[0]}`
        : `has ${count(found.size, 'member')}, ${right} of them right`;
    const reason =
      score === 1
        ? `${variable.name} is exactly the answer.`
        : `${variable.name} ${given}. ${this.#expected()}`;
    const metrics = {
      EM: Number(score === 1),
      executability: Number(found.size > 0),
      ...this.#progress(score),
    };
    return {
      outcome: { status: 'completed', score, reason, metrics },
      scene: this.#scene({ name: variable.name, members }),
    };
  }

  #fail(status: Status, cause: string): Turn {
    return {
      outcome: {
        status,
        score: 0,
        reason: `${cause} ${this.#expected()}`,
        metrics: { EM: 0, executability: 0, ...this.#progress(0) },
      },
    };
  }

  /** A call worked, and then each relation of the reference solution was followed. */
  #progress(score: number): { progress?: number } {
    const { release, solution } = this.task;
    if (release !== 'built-in') return {};
    const hops = solution.filter((call) => call.startsWith('get_neighbors'));
    const followed = hops.map((hop) => this.#variables.made.some(({ via }) => hop.endsWith(` ${via})`)));
    return { progress: Math.max(score, progress(false, [this.#hasWorked, ...followed])) };
  }

  #expected(): string {
    const names = this.task.answerNames ?? this.task.answer;
    return `The answer is ${names.slice(0, 5).join(', ')}${names.length > 5 ? ` and ${names.length - 5} more` : ''}.`;
  }

  #scene(answer?: KgScene['answer']): KgScene {
    return { question: this.task.question, nodes: this.#variables.nodes(), answer };
  }
}

function complainAsFc({ tool, args }: Call, reason?: string): string {
  if (reason || args === undefined)
    return `Error processing tool call: ${reason ?? 'the arguments are not JSON'}`;
  if (!isOperation(tool)) return `Provide an invalid function name. Function ${tool} does not exist`;
  return `Arguments do not match the function signature. Error processing arguments for ${tool}`;
}
