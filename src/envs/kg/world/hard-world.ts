import type { Status } from '../../../core/status.ts';
import { argumentValues, type Call } from '../../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../../core/world.ts';
import { CUT_OFF } from '../../kit/cut-off.ts';
import { progress } from '../../kit/progress.ts';
import { outcomeOf, passed } from '../../kit/verdict.ts';
import { gradeExactly } from '../grader/exact.ts';
import { RELEASES } from '../release.ts';
import type { KgScene } from '../scene.ts';
import type { KgTask } from '../task.ts';
import { FINAL_ANSWER, isHardOperation, NONE } from '../tools/signatures.ts';
import { argumentsOf, UNKNOWN_VARIABLE } from '../world.ts';
import { Sets, type OwnGraph } from './sets.ts';
import { Refusal } from './variables.ts';

/** The world of a task that brings its own graph. It has more tools than upstream's, and none of its quirks. */
export class HardWorld implements World {
  readonly #sets: Sets;

  constructor(
    private readonly task: KgTask,
    graph: OwnGraph,
  ) {
    this.#sets = new Sets(graph, task.entities);
  }

  async start(): Promise<Turn> {
    const { question, entities } = this.task;
    return {
      say: { text: `${question}\nEntities: [${Object.keys(entities).join(', ')}]` },
      scene: this.#scene(),
    };
  }

  async act({ calls, unread }: Action): Promise<Turn> {
    if (unread) return { say: { text: unread.reminder ?? unread.problem } };
    const observations: Observation[] = [];
    for (const call of calls) {
      if (call.tool !== FINAL_ANSWER) {
        observations.push({ text: this.#run(call) });
        continue;
      }
      const name = String(argumentValues(call)?.[0]).trim().toLowerCase();
      const answer =
        name === NONE ? { name, members: [] } : this.#sets.made[Number(/^#?(\d+)$/.exec(name)?.[1])];
      if (answer)
        return { observations, ...this.#end('completed', { name: answer.name, members: answer.members }) };
      observations.push({ text: UNKNOWN_VARIABLE });
    }
    return { observations, scene: this.#scene() };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(status, undefined, CUT_OFF[status]);
  }

  async close(): Promise<void> {
    // Nothing is held.
  }

  #run(call: Call): string {
    const args = argumentsOf(call)?.map((text) => text.trim());
    const { complain } = RELEASES[this.task.release];
    if (!isHardOperation(call.tool)) return complain(call, { reason: `there is no tool ${call.tool}` });
    if (!args) return complain(call, { reason: `${call.tool}: wrong number of arguments` });
    try {
      return this.#sets.apply(call.tool, args);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return complain(call, { reason: error.message });
    }
  }

  #end(status: Status, answer: KgScene['answer'], cause?: string): Turn {
    const verdict = gradeExactly(this.task, answer);
    const { made } = this.#sets;
    const hasReached = made.some(({ members }) => members.some((id) => this.task.answer.includes(id)));
    const metrics = { progress: progress(passed(verdict), [made.length > 0, hasReached]) };
    return { outcome: outcomeOf(status, verdict, { cause, metrics }), scene: { ...this.#scene(), answer } };
  }

  #scene(): KgScene {
    return { question: this.task.question, nodes: this.#sets.nodes(), isHard: true };
  }
}
