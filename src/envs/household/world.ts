import { CUT_OFF } from '../../common/cut-off.ts';
import { progress } from '../../common/progress.ts';
import { count } from '../../common/words.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import { listActions, withoutArrival } from './dialogue.ts';
import { Room } from './room.ts';
import { sceneOf } from './scene.ts';
import { describeShortfall, milestones } from './shortfall.ts';
import { snap, tidy } from './snap.ts';
import type { HouseholdTask } from './task.ts';

const NO_CALL = 'No executable tool calls found. Please call a tool instead';
const BAD_CALL = 'No valid tool calls found. Please call a tool instead.';
const REPEATS = 3;

export class HouseholdWorld implements World {
  readonly #room: Room;
  readonly #isFc: boolean;
  #admissible: string[];
  /** What the rule against repeats compares, for each command that ran. */
  readonly #replies: string[] = [];
  #snapped = 0;
  /** The function-calling release reports a win under the status of the last unusable reply. */
  #statusOfWin: Status = 'completed';

  constructor({ game, problem = 'The task has no game.', release }: HouseholdTask) {
    if (!game) throw new Error(problem);
    this.#room = new Room(game);
    this.#isFc = release === 'fc';
    this.#admissible = this.#room.admissible();
  }

  async start(): Promise<Turn> {
    const say = this.#withActions(`Here is your task. ${this.#room.intro().join('\n')}`);
    return { say, scene: sceneOf(this.#room, this.#admissible) };
  }

  async act({ calls: [call], text, unread }: Action): Promise<Turn> {
    if (unread && !unread.reminder) return this.#lose('invalid-action', unread.problem);
    if (!call) return { say: this.#remind('invalid-format', (!this.#isFc && unread?.reminder) || NO_CALL) };
    const [written] = argumentValues(call) ?? [];
    if (typeof written !== 'string') return { observations: [this.#remind('invalid-action', BAD_CALL)] };

    const turn = this.#run(tidy(written));
    this.#replies.push(this.#isFc ? written : JSON.stringify([text, written]));
    // Upstream starts to look for repeats one round late, and does so before it looks for a win.
    if (this.#replies.length > REPEATS && new Set(this.#replies.slice(-REPEATS)).size === 1)
      return { ...turn, ...this.#lose('invalid-action', `The same reply came ${REPEATS} times in a row.`) };
    if (!this.#room.isWon()) return turn;
    const reason = `The goal was reached in ${count(this.#replies.length, 'command')}.`;
    return { ...turn, ...this.#end(this.#statusOfWin, 1, reason) };
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#lose(status, CUT_OFF[status]);
  }

  async close(): Promise<void> {}

  #run(wrote: string): Turn {
    const ran = snap(wrote, this.#admissible);
    if (ran !== wrote) this.#snapped++;
    const observation = withoutArrival(this.#room.run(ran));
    this.#admissible = this.#room.admissible();
    const scene = sceneOf(this.#room, this.#admissible, { wrote, ran, observation });
    return { observations: [this.#withActions(observation)], scene };
  }

  #remind(status: Status, text: string): Observation {
    if (!this.#isFc) return this.#withActions(text);
    this.#statusOfWin = status;
    return { text };
  }

  /** Only the function-calling release keeps old lists of actions in the history. */
  #withActions(text: string): Observation {
    const actions = listActions(this.#admissible);
    return this.#isFc ? { text: `${text} ${actions}` } : { text: `${text} `, transient: actions };
  }

  #lose(status: Status, cause: string): Turn {
    const shortfall = this.#room.isWon()
      ? 'That loses the game, though the goal was reached.'
      : describeShortfall(this.#room);
    return this.#end(status, 0, `${cause} ${shortfall}`);
  }

  #end(status: Status, score: number, cause: string): Turn {
    const snapped = this.#snapped;
    const note = ` ${count(snapped, 'command was', 'commands were')} not on the list, and the most similar one ran.`;
    const reason = snapped > 0 ? cause + note : cause;
    const conditions = { dialect: 'that of ALFWorld 2.1.1, with "put … in/on"' };
    const metrics = { 'snapped commands': snapped, progress: progress(score === 1, milestones(this.#room)) };
    return { outcome: { status, score, reason, metrics, conditions } };
  }
}
