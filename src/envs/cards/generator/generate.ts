import type { Solver } from '../../../core/environment.ts';
import { Random } from '../../../core/random.ts';
import type { Turn } from '../../../core/world.ts';
import { FULL_HP, INFIGHT, KINDS, SKILLS, START_ATK, type Kind } from '../world/engine.ts';
import { GAMES_PER_LEVEL } from '../manifest.ts';
import { OPPONENT_NAMES, type OpponentName } from '../world/opponents.ts';
import { solve } from '../solver.ts';
import { byClues, trick, type Belief } from '../solver/trick.ts';
import { titleOf, type CardsTask } from '../task.ts';
import { CardsWorld } from '../world.ts';

const LEAST_HP = 150;
const MOST_INFIGHTS = 4;
const FEWEST_HARD_MOVES = 5;

/** How many moves a win took, or 0 for a loss. */
async function movesToWin(task: CardsTask, play: (opening: Turn) => Solver): Promise<number> {
  const world = new CardsWorld(task, 0);
  let [turn, moves] = [await world.start(), 0];
  const solver = play(turn);
  for (let move = solver.next(); !move.done; move = solver.next(turn), moves++) {
    turn = await world.act({ calls: move.value.calls, text: '' });
  }
  return turn.outcome?.score === 1 ? moves : 0;
}

const alwaysRight: Belief = ({ enemy }) => [enemy.map(({ kind }) => kind)];

/** Whether AOE alone can win, even with every guess right. */
async function fallsToTrick(task: CardsTask): Promise<boolean> {
  for (const belief of [alwaysRight, byClues]) {
    for (const favourite of ['eel', 'spray'] as const)
      if (await movesToWin(task, (opening) => trick(opening, favourite, belief))) return true;
  }
  return false;
}

/** At full health AOE is nearly always the best attack. Among wounded and strengthened fish it often is not. */
function drawStandings(team: Kind[], random: Random): NonNullable<CardsTask['start']>['own'] {
  return team.map((kind) => ({
    hp: random.int(LEAST_HP / 10, FULL_HP / 10) * 10,
    atk: START_ATK + (SKILLS[kind].active === 'Infight' ? INFIGHT.gain * random.int(0, MOST_INFIGHTS) : 0),
  }));
}

async function deal(seed: number, opponent: OpponentName, number: number): Promise<CardsTask> {
  const random = new Random('cards', seed, opponent, number);
  const movesFirst = number % 2 === 1;
  const level = OPPONENT_NAMES.indexOf(opponent) + 1;
  const labels = { id: `${opponent}-${number}`, title: titleOf(opponent, movesFirst), kind: opponent, level };
  for (;;) {
    const [own, enemy] = [random.shuffle(KINDS), random.shuffle(KINDS)];
    const task: CardsTask = {
      ...labels,
      official: false,
      opponent,
      movesFirst,
      own,
      enemy,
      luck: random.int(0, 2 ** 31),
    };
    const isHard = opponent === 'searching';
    if (isHard) task.start = { own: drawStandings(own, random), enemy: drawStandings(enemy, random) };
    if (isHard && (await fallsToTrick(task))) continue;
    if ((await movesToWin(task, (opening) => solve({}, opening))) >= (isHard ? FEWEST_HARD_MOVES : 1))
      return task;
  }
}

/** Shuffled games that the reference solver wins, with one opponent for each level. */
export function generate(seed: number, only?: string[]): Promise<CardsTask[]> {
  return Promise.all(
    OPPONENT_NAMES.flatMap((opponent) =>
      Array.from({ length: GAMES_PER_LEVEL }, (_, index) => index + 1)
        .filter((number) => only?.includes(`${opponent}-${number}`) ?? true)
        .map((number) => deal(seed, opponent, number)),
    ),
  );
}
