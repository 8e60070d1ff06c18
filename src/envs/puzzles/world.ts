import { CUT_OFF } from '../kit/cut-off.ts';
import { outcomeOf } from '../kit/verdict.ts';
import { strip } from '../../lib/python/value.ts';
import { count } from '../../lib/words.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Turn, World } from '../../core/world.ts';
import { grade } from './grader.ts';
import type { Host } from './world/host.ts';
import { keysOf, type PuzzleScene, type Round } from './scene.ts';
import type { PuzzleTask } from './task.ts';
import { WORDING } from './rules/wording.ts';

export class PuzzleWorld implements World {
  readonly #rounds: Round[] = [];
  readonly #found = new Set<number>();

  constructor(
    private readonly task: PuzzleTask,
    private readonly host: Host,
  ) {}

  async start(): Promise<Turn> {
    const { language, story, hint } = this.task;
    return {
      say: { text: [`${WORDING[language].story} ${story}`, hint].filter(Boolean).join('\n') },
      scene: this.#scene(),
    };
  }

  async act({ calls: [call], unread }: Action): Promise<Turn> {
    if (unread?.reminder) return { say: { text: unread.reminder } };
    if (unread) return this.#end('completed', unread.problem);
    const [written] = (call && argumentValues(call)) ?? [];
    if (typeof written !== 'string')
      return { observations: [{ text: 'Call ask, with your question as text.' }] };

    // Upstream takes the first line even if it is blank.
    const question = strip((this.task.offline ? strip(written) : written).split('\n')[0] ?? '');
    const { ending, ...ruling } = await this.host.rule(question, this.#found);
    const isNew =
      ruling.key !== undefined && ruling.key < this.task.keys.length && !this.#found.has(ruling.key);
    const round = { question, ...ruling, key: isNew ? ruling.key : undefined };
    this.#rounds.push(round);
    for (const key of keysOf(round)) this.#found.add(key);

    const observations = [{ text: ruling.reply }];
    if (ending) return { observations, ...this.#end(ending.status, ending.cause, round) };
    const solved = this.host.endsWhenSolved && this.#found.size === this.task.keys.length;
    if (solved)
      return {
        observations,
        ...this.#end('completed', `Solved in ${count(this.#rounds.length, 'question')}.`, round),
      };
    return { observations, scene: this.#scene(round) };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#end(status, CUT_OFF[status]);
  }

  async close(): Promise<void> {
    // The world holds no resources.
  }

  #scene(round?: Round): PuzzleScene {
    return {
      story: this.task.story,
      keys: this.task.keys.map((point, key) => (this.#found.has(key) ? point : null)),
      round,
    };
  }

  #end(status: Status, cause: string, round?: Round): Turn {
    const { keys, truth } = this.task;
    const conditions = this.host.conditions();
    return {
      outcome: outcomeOf(status, grade(this.task, this.#rounds), { cause, conditions }),
      scene: { ...this.#scene(round), keys, truth },
    };
  }
}
