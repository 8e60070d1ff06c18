import { CUT_OFF } from '../kit/cut-off.ts';
import { outcomeOf } from '../kit/verdict.ts';
import { Random } from '../../core/random.ts';
import type { Status } from '../../core/status.ts';
import type { Action, Turn, World } from '../../core/world.ts';
import { grade } from './grader.ts';
import { builtInPrompt } from './world/built-in-prompt.ts';
import { isDropped, judge, type Board, type Phase } from './world/calls.ts';
import { cluesAbout } from './world/clues.ts';
import { copyFish, guessable, newTeam, PASS, playPhase, standing } from './world/engine.ts';
import type { Move, Player } from './world/engine.ts';
import { narrate } from './world/narrate.ts';
import { officialPrompt } from './world/official-prompt.ts';
import { OPPONENTS } from './world/opponents.ts';
import type { CardsScene, News } from './scene.ts';
import type { CardsTask } from './task.ts';

const ATTEMPTS = 5;

/**
 * A forfeit has the first of these statuses that any of its attempts had. If all attempts were dropped, it is
 * `completed`.
 */
const FORFEIT_STATUSES = ['invalid-action', 'invalid-format'] as const;
const DROPPED = 'The official game throws away the active skills of your eel and sunfish.';

interface Failure {
  status: Status;
  cause: string;
}

export class CardsWorld implements World {
  readonly #agent: Player;
  readonly #opponent: Player;
  readonly #board: Board;
  readonly #random: Random;
  #phase: Phase = 'guess';
  /** The failed attempts at this phase. */
  #failures: Failure[] = [];
  #news: News[] = [];
  #won?: boolean;

  constructor(
    private readonly task: CardsTask,
    seed: number,
  ) {
    this.#agent = { team: newTeam(task.own, task.start?.own), plays: [] };
    this.#opponent = { team: newTeam(task.enemy, task.start?.enemy), plays: [] };
    this.#board = { official: task.official, own: this.#agent.team, enemy: this.#opponent.team };
    this.#random = new Random('cards', task.luck ?? seed);
  }

  async start(): Promise<Turn> {
    if (!this.task.movesFirst) this.#playOpponent();
    return this.#begin('guess');
  }

  async act({ calls, unread }: Action): Promise<Turn> {
    if (unread) {
      const say = { text: unread.reminder ?? `${unread.problem} Try again.` };
      const retry = this.task.official && !unread.reminder ? undefined : { say };
      return this.#fail({ status: 'invalid-format', cause: unread.problem }, retry);
    }

    const rulings = calls.map((call) => judge(call, this.#phase, this.#board));
    const move = rulings.find((ruling) => typeof ruling !== 'string');
    if (move && isDropped(move, this.#board)) return this.#fail({ status: 'completed', cause: DROPPED });
    if (move) return this.#advance(move);

    const causes = rulings.filter((ruling) => typeof ruling === 'string');
    const observations = causes.map((cause) => ({ text: `That move is not legal. ${cause} Try again.` }));
    const retry = this.task.official ? undefined : { observations };
    return this.#fail({ status: 'invalid-action', cause: causes[0] ?? '' }, retry);
  }

  async stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#forfeit({ status, cause: CUT_OFF[status] });
  }

  async close(): Promise<void> {}

  /**
   * Uses up an attempt. `retry` explains the failure to the agent. Without it, the reply is erased and the question
   * is asked again.
   */
  #fail(failure: Failure, retry?: Turn): Turn {
    const erasure = retry ? {} : { rewrite: null };
    if (this.#failures.push(failure) < ATTEMPTS)
      return { ...erasure, conversation: this.#phase, ...(retry ?? this.#ask()) };
    if (this.#phase === 'guess') return { ...erasure, ...this.#advance(PASS) };

    const [{ status, cause } = failure] = FORFEIT_STATUSES.flatMap((ranked) =>
      this.#failures.filter((attempt) => attempt.status === ranked),
    );
    return this.#forfeit({ status, cause: `${ATTEMPTS} replies in a row held no playable action. ${cause}` });
  }

  #advance(move: Move): Turn {
    this.#news = [];
    this.#play(this.#agent, this.#opponent, move);
    if (this.#phase === 'guess') return this.#begin('act');
    this.#playOpponent();
    return this.#begin('guess');
  }

  #playOpponent(): void {
    const { guess, attack } = OPPONENTS[this.task.opponent];
    for (const choose of [guess, attack]) {
      if (this.#won !== undefined) return;
      this.#play(this.#opponent, this.#agent, choose(this.#opponent, this.#agent, this.#random));
    }
  }

  #play(mover: Player, rival: Player, move: Move): void {
    const byAgent = mover === this.#agent;
    const play = playPhase(mover.team, rival.team, move);
    mover.plays.push(play);
    this.#news.push({ byAgent, move, text: narrate(play, byAgent, this.#agent.team) });
    const end = standing(mover.team, rival.team);
    if (end) this.#won = (end === 'won') === byAgent;
  }

  #begin(phase: Phase): Turn {
    if (this.#won !== undefined) return { ...this.#end('completed'), scene: this.#scene() };
    const nothingToGuess = !this.task.official && guessable(this.#opponent.team).length === 0;
    this.#phase = nothingToGuess ? 'act' : phase;
    this.#failures = [];
    return { ...this.#ask(), scene: this.#scene() };
  }

  #ask(): Turn {
    const [conversation, agent, opponent] = [this.#phase, this.#agent, this.#opponent];
    if (this.task.official)
      return {
        conversation,
        briefing: 'again',
        say: { text: officialPrompt(conversation, agent, opponent) },
      };
    const news = this.#news.map(({ text }) => text);
    return {
      conversation,
      briefing: 'fresh',
      say: { text: builtInPrompt(conversation, agent, opponent, news) },
    };
  }

  #forfeit({ status, cause }: Failure): Turn {
    return this.#end(status, `The game was forfeited. ${cause}`);
  }

  #end(status: Status, cause?: string): Turn {
    const verdict = grade(this.task, { agent: this.#agent, opponent: this.#opponent, won: this.#won });
    return { outcome: outcomeOf(status, verdict, { cause }) };
  }

  #scene(): CardsScene {
    const clues = cluesAbout(this.#opponent, this.#agent);
    const { official, opponent } = this.task;
    const [own, enemy] = [this.#agent.team.map(copyFish), this.#opponent.team.map(copyFish)];
    return { official, own, enemy, opponent, phase: this.#phase, clues, news: this.#news };
  }
}
