import { CUT_OFF } from '../../common/cut-off.ts';
import { progress } from '../../common/progress.ts';
import { strip } from '../../common/python/value.ts';
import { count } from '../../common/words.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Turn, World } from '../../core/world.ts';
import { ROUNDS, type Host } from './host.ts';
import type { PuzzleScene, Round } from './scene.ts';
import type { PuzzleTask } from './task.ts';
import { WORDING } from './wording.ts';

export class PuzzleWorld implements World {
  readonly #rounds: Round[] = [];
  readonly #found = new Set<number>();
  /** The round by which half of the key points were found, which is what upstream calls finishing. */
  #halfway?: number;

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
    if (unread)
      return this.#end('completed', unread.fault === 'empty' ? 'The player said nothing.' : unread.problem);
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
    if (round.key !== undefined) this.#found.add(round.key);
    if (2 * this.#found.size >= this.#points) this.#halfway ??= this.#rounds.length;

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
    // It holds nothing to release.
  }

  get #points(): number {
    return this.task.keys.length + this.task.blankLines;
  }

  #scene(round?: Round): PuzzleScene {
    return {
      story: this.task.story,
      keys: this.task.keys.map((point, key) => (this.#found.has(key) ? point : null)),
      round,
    };
  }

  #end(status: Status, cause: string, round?: Round): Turn {
    const { keys, truth, offline } = this.task;
    const tally = (...verdicts: Round['verdict'][]): number =>
      this.#rounds.filter(({ verdict }) => verdicts.includes(verdict)).length;
    const missed = keys.filter((_, key) => !this.#found.has(key));
    const reason = [
      cause,
      `Found ${this.#found.size} of ${count(keys.length, 'key point')}.`,
      missed.length > 0 && `The first one missed: ${missed[0]}`,
      missed.length > 0 &&
        tally('unknown') > 0 &&
        `The host did not understand ${count(tally('unknown'), 'question')}.`,
    ];
    const milestones = [
      tally('yes', 'no', 'irrelevant') > 0,
      tally('yes') > 0,
      ...keys.map((_, key) => this.#found.has(key)),
    ];
    const metrics = {
      ...(offline && { progress: progress(missed.length === 0, milestones) }),
      accuracy: tally('yes') / ROUNDS,
      relevance: tally('yes', 'no') / ROUNDS,
      efficiency: Math.max(0, 1 - (this.#halfway ?? ROUNDS) / ROUNDS),
      ...(offline && this.#rounds.length > 0 ? { unmatched: tally('unknown') / this.#rounds.length } : {}),
    };
    return {
      outcome: {
        status,
        score: this.#found.size / this.#points,
        reason: reason.filter(Boolean).join(' '),
        metrics,
        conditions: this.host.conditions(),
      },
      scene: { ...this.#scene(round), keys, truth },
    };
  }
}
