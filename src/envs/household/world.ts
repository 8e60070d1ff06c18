import { CUT_OFF } from '../kit/cut-off.ts';
import { outcomeOf } from '../kit/verdict.ts';
import type { Status } from '../../core/status.ts';
import { argumentValues } from '../../core/tool.ts';
import type { Action, Observation, Turn, World } from '../../core/world.ts';
import { NO_CALL, RELEASES, type ReleaseRules } from './release.ts';
import { listActions, withoutArrival } from './world/observation.ts';
import { Room } from './world/room.ts';
import { sceneOf } from './scene.ts';
import { grade } from './grader.ts';
import { sameIntent, snap, tidy } from './world/snap.ts';
import type { HouseholdTask } from './task.ts';

const BAD_CALL = 'No valid tool calls found. Please call a tool instead.';
const REPEATS = 3;

export class HouseholdWorld implements World {
  readonly #room: Room;
  readonly #release: ReleaseRules;
  #admissible: string[];
  /** What the rule against repeats compares, for each command that ran. */
  readonly #replies: string[] = [];
  #snapped = 0;
  #statusOfWin: Status = 'completed';

  constructor({ game, problem = 'The task has no game.', release }: HouseholdTask) {
    if (!game) throw new Error(problem);
    this.#room = new Room(game);
    this.#release = RELEASES[release];
    this.#admissible = this.#room.admissible();
  }

  async start(): Promise<Turn> {
    const say = this.#withActions(`Here is your task. ${this.#room.intro().join('\n')}`);
    return { say, scene: sceneOf(this.#room, this.#admissible) };
  }

  async act({ calls: [call], text, unread }: Action): Promise<Turn> {
    if (unread && !unread.reminder) return this.#lose('invalid-action', unread.problem);
    if (!call)
      return { say: this.#remind('invalid-format', this.#release.reminder ?? unread?.reminder ?? NO_CALL) };
    const [written] = argumentValues(call) ?? [];
    if (typeof written !== 'string') return { observations: [this.#remind('invalid-action', BAD_CALL)] };

    const turn = this.#run(tidy(written));
    this.#replies.push(this.#release.repeatOf(text, written));
    // Upstream checks for repeats only from the fourth command on, and does so before it checks for a win.
    if (this.#replies.length > REPEATS && new Set(this.#replies.slice(-REPEATS)).size === 1)
      return {
        ...turn,
        ...this.#lose(
          'invalid-action',
          `The same reply came ${REPEATS} times in a row, which ends a game under the paper's rules.`,
        ),
      };
    return this.#room.isWon() ? { ...turn, ...this.#end(this.#statusOfWin, true) } : turn;
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#lose(status, CUT_OFF[status]);
  }

  async close(): Promise<void> {}

  #run(wrote: string): Turn {
    const ran = snap(
      wrote,
      this.#release.snapsFreely ? this.#admissible : sameIntent(wrote, this.#admissible),
    );
    if (ran !== wrote) this.#snapped++;
    const observation = withoutArrival(this.#room.run(ran));
    this.#admissible = this.#room.admissible();
    const scene = sceneOf(this.#room, this.#admissible, { wrote, ran, observation });
    return { observations: [this.#withActions(observation)], scene };
  }

  #remind(status: Status, text: string): Observation {
    if (this.#release.winKeepsFailedStatus) this.#statusOfWin = status;
    return this.#release.remindsOfActions ? this.#withActions(text) : { text };
  }

  #withActions(text: string): Observation {
    const actions = listActions(this.#admissible);
    return this.#release.keepsActionLists
      ? { text: `${text} ${actions}` }
      : { text: `${text} `, transient: actions };
  }

  #lose(status: Status, cause: string): Turn {
    return this.#end(status, false, cause);
  }

  #end(status: Status, won: boolean, cause?: string): Turn {
    const verdict = grade(this.#room, { won, commands: this.#replies.length, snapped: this.#snapped });
    const conditions = { dialect: 'that of ALFWorld 2.1.1, with "put … in/on"' };
    return { outcome: outcomeOf(status, verdict, { cause, conditions }) };
  }
}
