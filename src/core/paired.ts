import { bootstrap, mcNemar, mean, signFlipTest, tasksToShow, type Interval } from './statistics.ts';

const SIGNIFICANT = 0.05;
/** Where the observed gap is smaller than this, more tasks are counted for a gap of this size. */
const SMALLEST_GAP = 0.05;
/** No exact test can tell two sides apart on fewer tasks. */
const FEWEST_TASKS = 6;

/** What the tasks that two agents both played say about the first against the second. */
export interface Paired {
  tasks: number;
  means: [number, number];
  /** The first's mean less the second's. */
  difference: number;
  interval: Interval | null;
  /** On how many tasks each did better. */
  wins: [number, number];
  test: 'McNemar' | 'sign-flip';
  p: number;
  /** The index of the better one, if the data can tell. */
  better?: 0 | 1;
  /** If it cannot: about how many more tasks would show a true gap of this size. */
  more?: { tasks: number; gap: number };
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
    interval: bootstrap([differences]),
    wins,
    test: passOrFail ? 'McNemar' : 'sign-flip',
    p,
  };
  if (p < SIGNIFICANT) return { ...paired, better: difference > 0 ? 0 : 1 };

  const gap = Math.max(Math.abs(difference), SMALLEST_GAP);
  // Equal scores throughout say nothing of the spread, so the gap is taken to come from whole tasks.
  const needed = Math.max(
    wins[0] + wins[1] > 0 ? tasksToShow(gap, differences) : 0,
    passOrFail || wins[0] + wins[1] === 0 ? Math.ceil(FEWEST_TASKS / gap) : FEWEST_TASKS,
  );
  return { ...paired, more: { tasks: Math.max(1, needed - pairs.length), gap } };
}
