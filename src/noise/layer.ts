import type { Environment, Move, Rules, Solver } from '../core/environment.ts';
import type { Task } from '../core/pack.ts';
import type { Random } from '../core/random.ts';
import type { Action, Observation, Turn, World } from '../core/world.ts';

/** One episode's task and everything about playing it. Each kind of noise wraps a layer in a new one. */
export interface Layer {
  task: Task;
  /** The request, as the agent is shown it. */
  request: string;
  rules: Rules;
  /** The names of the environment's own tools that work on its world. Those that speak are not among them. */
  working: string[];
  wrap(world: World): World;
  solve(opening: Turn): Solver;
}

/** Gives `undefined` if the task has nothing that this kind could act on. */
export type Noise = (inner: Layer, random: Random, environment: Environment) => Layer | undefined;

interface Interception {
  /** Receives each turn of the wrapped world, and returns the turn that the agent gets. */
  show?(turn: Turn, isOpening: boolean): Turn;
  /** Answers an action in the world's place, or gives the action to pass on. */
  answer?(action: Action): Pick<Turn, 'observations' | 'reveal'> | Action;
}

/** Wraps a world, so that noise can change its turns and answer actions in its place. */
export function intercept(
  world: World,
  { show = (turn) => turn, answer = (action) => action }: Interception,
): World {
  let last: Turn = {};
  const pass = (turn: Turn, isOpening = false): Turn => (last = show(turn, isOpening));
  return {
    start: async () => pass(await world.start(), true),
    async act(action) {
      const answered = answer(action);
      if ('calls' in answered) return pass(await world.act(answered));
      // The agent stays in the same conversation, and must be shown the transient text of the last message again.
      const { transient } = last.say ?? last.observations?.at(-1) ?? {};
      const observations = answered.observations?.map((observation) => ({ ...observation, transient }));
      return { ...answered, observations, conversation: last.conversation };
    },
    stop: async (status) => pass(await world.stop(status)),
    close: () => world.close(),
  };
}

/** A turn with all that the agent reads in it rewritten. */
export function rewriteTurn(turn: Turn, rewrite: (text: string) => string): Turn {
  const change = (observation: Observation): Observation => ({
    ...observation,
    text: rewrite(observation.text),
    transient: observation.transient && rewrite(observation.transient),
  });
  return { ...turn, say: turn.say && change(turn.say), observations: turn.observations?.map(change) };
}

/**
 * Plays a solver that is unaware of some noise. `make` carries out each of its moves under the noise, and returns
 * the turn that the solver expects.
 */
export function* shield(solver: Solver, make: (move: Move) => Generator<Move, Turn, Turn>): Solver {
  for (let next = solver.next(); !next.done;) next = solver.next(yield* make(next.value));
}
