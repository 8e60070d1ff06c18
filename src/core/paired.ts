import { bootstrap, mcNemar, mean, signFlipTest, tasksToShow, wilson, type Interval } from './statistics.ts';

const SIGNIFICANT = 0.05;
/** When estimating how many more tasks are needed, an observed gap below this is taken to be this large. */
const SMALLEST_GAP = 0.05;
/** With fewer tasks than this, no exact test can reach p < 0.05. */
export const FEWEST_TASKS = 6;

/** The comparison of two agents, the first against the second, on the tasks that both played. */
export interface Paired {
  tasks: number;
  means: [number, number];
  /** The first agent's mean minus the second's. */
  difference: number;
  interval: Interval | null;
  /** For each agent, the number of tasks on which it did better. */
  wins: [number, number];
  test: 'McNemar' | 'sign-flip';
  p: number;
  /** The index of the better agent, if the difference is significant. */
  better?: 0 | 1;
  /** If it is not significant: about how many more tasks would be needed to detect a true difference of `gap`. */
  more?: { tasks: number; gap: number };
}

/**
 * Resampling finds no spread if every task gave the same difference. The share of other tasks that could still be
 * unseen has a Wilson bound, and each of those may go either way.
 */
function aroundConstant(difference: number, tasks: number): Interval {
  const [alike] = wilson(1, tasks);
  return [alike * difference - (1 - alike), alike * difference + (1 - alike)];
}

/** Compares two sets of scores by task. Gives `undefined` if they share no task. */
export function comparePaired(first: Map<string, number>, second: Map<string, number>): Paired | undefined {
  const pairs = [...first].flatMap(([task, a]) => {
    const b = second.get(task);
    return b === undefined ? [] : [[a, b] as const];
  });
  if (pairs.length === 0) return undefined;

  const differences = pairs.map(([a, b]) => a - b);
  const difference = mean(differences);
  const wins: Paired['wins'] = [
    differences.filter((value) => value > 0).length,
    differences.filter((value) => value < 0).length,
  ];
  const passOrFail = pairs.flat().every((score) => score === 0 || score === 1);
  const p = passOrFail ? mcNemar(...wins) : signFlipTest(differences);
  const paired: Paired = {
    tasks: pairs.length,
    means: [mean(pairs.map(([a]) => a)), mean(pairs.map(([, b]) => b))],
    difference,
    interval: bootstrap([differences]) ?? aroundConstant(difference, pairs.length),
    wins,
    test: passOrFail ? 'McNemar' : 'sign-flip',
    p,
  };
  if (p < SIGNIFICANT) return { ...paired, better: difference > 0 ? 0 : 1 };

  const gap = Math.max(Math.abs(difference), SMALLEST_GAP);
  // If all scores are equal, the data says nothing about the variance. The gap is then assumed to come from tasks
  // that one side passes and the other fails.
  const needed = Math.max(
    wins[0] + wins[1] > 0 ? tasksToShow(gap, differences) : 0,
    passOrFail || wins[0] + wins[1] === 0 ? Math.ceil(FEWEST_TASKS / gap) : FEWEST_TASKS,
  );
  return { ...paired, more: { tasks: Math.max(1, needed - pairs.length), gap } };
}
